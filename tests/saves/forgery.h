/* Saves that are altered and given a good checksum, so that only the loader's own checks stand in their way. */
#ifndef TESTS_FORGERY_H
#define TESTS_FORGERY_H

#include "../game/dice.h"
#include "../game/saves.h"

/* Where things are in a save: see docs/saving.md. */
enum { SAVE_VERSION_AT = 4, SAVE_HEADER = 24, SAVE_CHECKSUM = 8, SAVE_TAG_BITS = 6 };

uint32_t word_at(const uint8_t *bytes);

/* Where the fields of the first record with this tag start. There must be one. */
uint8_t *fields_of(save s, uint32_t tag);

/* Puts right the size and the checksum. */
void reseal(save edited);

/* The save of a small seeded game, from the middle of a frame or from its end. */
save save_of_small_game(dice *d);

/* Alters some word or record, and reseals. The bytes have room for `capacity`. */
void forge(save *edited, size_t capacity, dice *d);

/* Returns whether the bytes load. If they do, the world must be valid, save and load again, and play on without a
 * fault, as it does with no filter. */
bool play_if_accepted(save bytes, uint64_t seed);

#endif
