/* How a sensor ranks the units that it holds. The least key is the best.
 *
 * A key's high word is a squared distance or a priority, as a float's bits, with the sign flipped if the greatest is
 * best. Its low word is the unit's slot << ESPY_SLOT_SHIFT, so ties go in handle order. A negative double gets less as
 * its low word grows, so there that word is inverted. step/pairs.wide.h makes the same keys in lanes. */
#ifndef ESPY_STORE_RANKS_H
#define ESPY_STORE_RANKS_H

#include "base/keys.h"
#include "store/kinds.h"
#include "store/slots.h"

/* Both zeros rank alike. */
static inline uint32_t espy_priority_rank(float priority)
{
    return (espy_magnitude_bits(priority) ? espy_float_bits(priority) : 0) + ESPY_KEY_FLOOR;
}

static inline uint32_t espy_distance_rank(espy_vec2 from, espy_vec2 to, float y_scale)
{
    return espy_float_bits(espy_floored_square(from, to, y_scale));
}

static inline uint32_t espy_rank_sign(uint32_t traits) { return traits & ESPY_TRAIT_DESCENDING ? ESPY_SIGN_BIT : 0; }

static inline double espy_rank_key(uint32_t rank, uint32_t traits, uint32_t low)
{
    uint32_t high = rank ^ espy_rank_sign(traits);
    return espy_key(high, low ^ (0 - (high >> 31)));
}

static inline uint32_t espy_rank_low(double key) { return espy_key_low(key) ^ (0 - (espy_key_high(key) >> 31)); }

#endif
