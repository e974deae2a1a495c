#include "forgery.h"

#include "../game/game.h"
#include "../game/hash.h"
#include "../game/require.h"
#include "api/checked.h"
#include "api/world.h"
#include "save/parts.h"

#include <stdlib.h>

enum { WORD = 4, MOST_RECORDS = 1024 };

uint32_t word_at(const uint8_t *bytes) { return espy_get_word(bytes); }

static void put_long(uint8_t *bytes, uint64_t number)
{
    espy_put_word(bytes, (uint32_t)number);
    espy_put_word(bytes + WORD, (uint32_t)(number >> 32));
}

void reseal(save edited)
{
    REQUIRE(edited.size >= SAVE_HEADER + SAVE_CHECKSUM && edited.size % WORD == 0);
    put_long(edited.bytes + 8, edited.size);
    put_long(edited.bytes + 16, ~(uint64_t)edited.size);
    put_long(edited.bytes + edited.size - SAVE_CHECKSUM, espy_checksum(edited.bytes, edited.size - SAVE_CHECKSUM));
}

static style small_style(void)
{
    style small = *style_named("everything");
    small.units = small.sensors = 6;
    small.walls = small.map_side = 3;
    small.span = 6;
    small.questions = 4;
    return small;
}

static espy_status save_before_stepping(game *g, call *c)
{
    save *latest = g->context;
    if (c->kind == STEP) {
        free(latest->bytes);
        *latest = save_of(g->world);
    }
    return call_library(g->world, g->saved_world, c);
}

save save_of_small_game(dice *d)
{
    style small = small_style();
    small.steps = 2 + roll(d, 6);
    small.changes = roll(d, small.changes);
    save latest = {0};
    game g = game_create(&small, (dice){.state = roll(d, 1U << 30)}, NULL);
    g.perform = save_before_stepping;
    g.context = &latest;
    game_play(&g);
    if (chance(d, 25)) save_before_stepping(&g, &(call){.kind = STEP});
    if (chance(d, 25)) save_before_stepping(&g, &(call){.kind = STEP});
    game_destroy(&g);
    return latest;
}

/* Lists where the records start, and then where the last ends. Returns how many there are. */
static uint32_t list_records(save s, size_t starts[MOST_RECORDS + 1])
{
    uint32_t count = 0;
    for (starts[0] = SAVE_HEADER; count < MOST_RECORDS && starts[count] < s.size - SAVE_CHECKSUM; count++) {
        starts[count + 1] = starts[count] + WORD + (size_t)(word_at(s.bytes + starts[count]) >> SAVE_TAG_BITS) * WORD;
        if (starts[count + 1] > s.size - SAVE_CHECKSUM) break;
    }
    return count;
}

uint8_t *fields_of(save s, uint32_t tag)
{
    size_t starts[MOST_RECORDS + 1];
    uint32_t count = list_records(s, starts);
    uint32_t record = 0;
    while (record < count && espy_tag_of_head(word_at(s.bytes + starts[record])) != tag) record++;
    REQUIRE(record < count);
    return s.bytes + starts[record] + WORD;
}

/* Returns whether there was room. */
static bool splice(save *s, size_t capacity, size_t at, size_t removed, const uint8_t *added, size_t size)
{
    if (s->size - removed + size > capacity) return false;
    uint8_t *copy = memcpy(allocate(size, 1), added, size);
    memmove(s->bytes + at + size, s->bytes + at + removed, s->size - at - removed);
    memcpy(s->bytes + at, copy, size);
    s->size = s->size - removed + size;
    free(copy);
    return true;
}

static uint32_t altered_word(uint32_t word, uint32_t other, dice *d)
{
    static const uint32_t odd_ones[] = {0,          1,          UINT32_MAX, ESPY_MAX_GENERATION,
                                        0x7F800000, 0x7FC00000, 0x7F7FFFFF, 0x4E6E6B28,
                                        0x3F800000, 0x358637BD, 0x3FF00000, 0x80000000};
    switch (roll(d, 8)) {
    case 0: return PICK(d, odd_ones);
    case 1: return word + 1;
    case 2: return word - 1;
    case 3: return roll(d, 8);
    case 4: return word ^ 1U << roll(d, 32);
    case 5: return word ^ 1U << roll(d, 2);
    default: return other;
    }
}

/* Most checks of a double turn on its being just 0, 1 or another's, which no change to one word gives. */
static void alter_double(uint8_t *field, const uint8_t *other, dice *d)
{
    static const double odd_ones[] = {0, 0, 1, 1, -1, 0.5, 1e-6, 1 - 1e-6, -1e-3, 1e-300, -1e-300, 1e100, -1e100};
    uint64_t bits;
    memcpy(&bits, &PICK(d, odd_ones), sizeof bits);
    put_long(field, chance(d, 50) ? bits : espy_get_long(other));
}

void forge(save *edited, size_t capacity, dice *d)
{
    size_t starts[MOST_RECORDS + 1];
    uint32_t count = list_records(*edited, starts);
    if (!count) return;
    uint32_t record = roll(d, count), other = roll(d, count);
    uint8_t *head = edited->bytes + starts[record];
    /* What comes from a record of the same kind is the likeliest to be accepted. */
    for (int tries = chance(d, 70) ? 30 : 0; tries && word_at(edited->bytes + starts[other]) != word_at(head); tries--)
        other = roll(d, count);
    const uint8_t *other_head = edited->bytes + starts[other];
    size_t size = starts[record + 1] - starts[record], other_size = starts[other + 1] - starts[other];
    size_t offset = size > WORD ? WORD + WORD * roll(d, (uint32_t)size / WORD - 1) : 0;
    uint32_t other_word = word_at(other_head + offset % other_size);

    switch (roll(d, 14)) {
    case 0: splice(edited, capacity, starts[record], size, head, 0); break;
    case 1: splice(edited, capacity, starts[record], 0, other_head, other_size); break;
    case 2: splice(edited, capacity, starts[record], size, other_head, other_size); break;
    case 3:
        if (offset && splice(edited, capacity, starts[record] + offset, WORD, head, 0))
            espy_put_word(head, word_at(head) - (1 << SAVE_TAG_BITS));
        break;
    case 4:
        if (splice(edited, capacity, starts[record] + size, 0, (const uint8_t[WORD]){(uint8_t)roll(d, 8)}, WORD))
            espy_put_word(head, word_at(head) + (1 << SAVE_TAG_BITS));
        break;
    case 5:
    case 6:
        if (offset && offset + WORD < size) alter_double(head + offset, other_head + offset % other_size, d);
        break;
    default: espy_put_word(head + offset, altered_word(word_at(head + offset), other_word, d));
    }
    reseal(*edited);
}

/* Lists a store's live handles, all of which are pairs of words, and returns how many. */
static uint32_t list_handles(const espy_slots *slots, void *handles, uint32_t most)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < slots->index_count && count < most; index++) {
        uint32_t handle[] = {index, slots->keys.at[index].generation};
        if (!(handle[1] & ESPY_KEY_DEAD)) memcpy((uint8_t *)handles + count++ * sizeof handle, handle, sizeof handle);
    }
    return count;
}

/* A forged world may be at a limit, where the game expects none. */
static espy_status perform_within_limits(game *g, call *c)
{
    espy_status status = call_library(g->world, g->saved_world, c);
    return status == ESPY_OK ? ESPY_OK : ESPY_ERROR_HANDLE;
}

/* A meter's events are planned ahead, so a fault in one may show only after a step of no time, or a long wait. */
static void wait_a_while(game *g)
{
    static const float dts[] = {0, 0, 1e-4F, 0.1F, 0.1F, 1, 30};
    while (chance(&g->dice, 55)) game_call(g, &(call){.kind = STEP, .dt = PICK(&g->dice, dts)});
}

/* Returns 0 if the bytes do not load, and else a hash of the game that follows. */
static uint64_t play_loaded(save bytes, uint64_t seed, bool has_filter)
{
    style small = small_style();
    espy_world_def def = espy_default_world_def();
    def.max_memory = 1 << 26;
    game g = game_create(&small, (dice){.state = seed}, &def);
    g.perform = perform_within_limits;
    if (espy_world_load(g.world, bytes.bytes, bytes.size) == ESPY_OK) {
        if (!has_filter) espy_world_drop_filter(g.world);
        roster *r = &g.roster;
        r->unit_count = list_handles(&g.world->units.slots, r->units, most_of(small.units));
        r->sensor_count = list_handles(&g.world->sensors.slots, r->sensors, most_of(small.sensors));
        r->wall_count = list_handles(&g.world->walls.slots, r->walls, most_of(small.walls));
        g.hash = hash_state(&g);
        wait_a_while(&g);
        for (int frame = 0; frame < 2; frame++) {
            save again = save_of(g.world);
            REQUIRE_OK(espy_world_load(g.saved_world, again.bytes, again.size));
            free(again.bytes);
            g.has_saved = false;
            game_frame(&g);
        }
        wait_a_while(&g);
    }
    game_destroy(&g);
    return g.hash;
}

bool play_if_accepted(save bytes, uint64_t seed)
{
    uint64_t hash = play_loaded(bytes, seed, true);
    REQUIRE(!hash || hash == play_loaded(bytes, seed, false));
    return hash;
}
