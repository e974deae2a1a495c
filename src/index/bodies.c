#include "index/bodies.h"

/* What packing costs for each item, in leaf tests. */
enum { PACKING_WORK = 10 };

static uint32_t live_id(uint32_t slot) { return 2 * slot; }

static bool has_seen_sensor(const espy_bodies *bodies) { return bodies->least_range > 0; }

/* A move is short if it is so beside a leaf or, in a tight clump, beside the sensors. */
static void update_drift_limit(espy_bodies *bodies)
{
    bodies->drift_limit = espy_maxf(bodies->tree.leaf_size, bodies->least_range) / 4;
}

static void insert_body(espy_bodies *bodies, espy_units *units, uint32_t slot, uint32_t flags)
{
    espy_unit_record *unit = &units->records.at[slot];
    unit->flags |= ESPY_UNIT_REFILED;
    espy_vec2 here = bodies->anchors.at[slot] = units->paths.at[slot].to;
    /* With no sensor to say which layers are skipped, layers can only be there for queries to skip. */
    if (!has_seen_sensor(bodies)) bodies->tree.parted_layers = ESPY_ALL_LAYERS;
    espy_tree_insert(&bodies->tree,
                     &(espy_item){{here, here}, unit->radius, unit->layers, live_id(slot) | flags, unit->first_sensor});
    espy_slots_touch(&units->slots, slot);
    update_drift_limit(bodies);
}

espy_status espy_bodies_reserve(espy_heap *heap, espy_bodies *bodies, const espy_units *units)
{
    ESPY_TRY(ESPY_RESERVE(heap, bodies->anchors, espy_slots_needed(&units->slots)));
    return espy_tree_reserve(heap, &bodies->tree, bodies->tree.count + 1, live_id(espy_slots_needed(&units->slots)));
}

void espy_bodies_enter(espy_bodies *bodies, espy_units *units, uint32_t slot)
{
    if (units->records.at[slot].flags & ESPY_UNIT_ENABLED) insert_body(bodies, units, slot, ESPY_BODY_FRESH);
}

void espy_bodies_leave(espy_bodies *bodies, espy_units *units, uint32_t slot)
{
    espy_unit_record *unit = &units->records.at[slot];
    if (!(unit->flags & ESPY_UNIT_ENABLED)) return;
    espy_slots_touch(&units->slots, slot);
    if ((unit->flags & (ESPY_UNIT_STEPPED | ESPY_UNIT_GHOST)) != ESPY_UNIT_STEPPED) {
        espy_tree_remove(&bodies->tree, live_id(slot));
        return;
    }
    espy_vec2 last = units->paths.at[slot].from;
    espy_tree_put(
        &bodies->tree, bodies->tree.places.at[live_id(slot)],
        &(espy_item){{last, last}, unit->radius, unit->layers, espy_ghost_id(slot) | ESPY_BODY_FRESH, ESPY_NONE});
    unit->flags |= ESPY_UNIT_GHOST, bodies->any_ghosts = true;
}

void espy_bodies_follow(espy_bodies *bodies, espy_units *units, uint32_t slot)
{
    float drift = espy_drift_between(bodies->anchors.at[slot], units->paths.at[slot].to);
    if (drift <= bodies->drift_limit) {
        bodies->drift = espy_maxf(bodies->drift, drift);
    } else if (units->records.at[slot].flags & ESPY_UNIT_ENABLED) {
        uint32_t fresh = espy_tree_item(&bodies->tree, live_id(slot)).word & ESPY_BODY_FRESH;
        espy_tree_remove(&bodies->tree, live_id(slot));
        insert_body(bodies, units, slot, fresh);
    }
}

static void repack_bodies(espy_bodies *bodies)
{
    espy_tree_pack(&bodies->tree);
    bodies->best_looseness = UINT64_MAX, bodies->wasted_work = 0;
    update_drift_limit(bodies);
}

void espy_bodies_anchor_all(espy_bodies *bodies, const espy_units *units)
{
    espy_vec2 *anchors = bodies->anchors.at;
    const espy_path *paths = units->paths.at;
    for (uint32_t slot = 0, count = units->slots.count; slot < count; slot++) anchors[slot] = paths[slot].to;
    bodies->drift = 0;
}

static void refile_all(espy_bodies *bodies, espy_units *units)
{
    for (uint32_t slot = 0; slot < units->slots.count; slot++) {
        if (!(units->records.at[slot].flags & ESPY_UNIT_ENABLED)) continue;
        uint32_t place = bodies->tree.places.at[live_id(slot)];
        espy_vec2 here = units->paths.at[slot].to;
        espy_leaf_set_path(&bodies->tree.leaves.at[place / ESPY_WIDTH], place % ESPY_WIDTH, (espy_path){here, here});
        units->records.at[slot].flags |= ESPY_UNIT_REFILED;
        espy_slots_touch(&units->slots, slot);
    }
    espy_bodies_anchor_all(bodies, units);
    repack_bodies(bodies);
}

void espy_bodies_follow_many(espy_bodies *bodies, espy_units *units, const espy_unit *moved, size_t count, float drift)
{
    if (drift <= bodies->drift_limit) {
        bodies->drift = espy_maxf(bodies->drift, drift);
        return;
    }
    size_t far_count = 0;
    for (size_t i = 0; i < count; i++)
        far_count += espy_drift_between(bodies->anchors.at[moved[i].index], units->paths.at[moved[i].index].to) >
                     bodies->drift_limit;
    if (far_count > units->slots.count / 4 + ESPY_WIDTH)
        refile_all(bodies, units);
    else
        for (size_t i = 0; i < count; i++) espy_bodies_follow(bodies, units, moved[i].index);
}

void espy_bodies_retag(espy_bodies *bodies, const espy_units *units, uint32_t slot)
{
    const espy_unit_record *unit = &units->records.at[slot];
    if (!(unit->flags & ESPY_UNIT_ENABLED)) return;
    uint32_t place = bodies->tree.places.at[live_id(slot)];
    bodies->tree.leaves.at[place / ESPY_WIDTH].tag[place % ESPY_WIDTH] = unit->first_sensor;
}

void espy_bodies_expect_sensor(espy_bodies *bodies, uint32_t detects, float range, float aspect)
{
    bodies->tree.tallness += (espy_minf(espy_maxf(aspect, 0.25F), 4) - 1 - bodies->tree.tallness) / 16;
    if (!has_seen_sensor(bodies)) bodies->tree.parted_layers = 0, bodies->wasted_work = UINT32_MAX;
    if (!has_seen_sensor(bodies) || range < bodies->least_range) bodies->least_range = range;
    if (!(~detects & ~bodies->tree.parted_layers)) return;
    bodies->tree.parted_layers |= ~detects;
    bodies->wasted_work = UINT32_MAX;
}

static uint32_t *live_word(espy_bodies *bodies, uint32_t slot)
{
    uint32_t place = bodies->tree.places.at[live_id(slot)];
    return &bodies->tree.leaves.at[place / ESPY_WIDTH].word[place % ESPY_WIDTH];
}

espy_status espy_bodies_prepare(espy_heap *heap, espy_bodies *bodies, const espy_units *units, espy_tree *streaks)
{
    espy_tree *tree = &bodies->tree;
    if (tree->inserted > tree->count / 2) repack_bodies(bodies);

    espy_tree_clear(streaks);
    ESPY_EACH_TOUCHED (slot, &units->slots) {
        const espy_unit_record *unit = &units->records.at[slot];
        espy_path path = units->paths.at[slot];
        if (!(unit->flags & ESPY_UNIT_ENABLED && unit->flags & ESPY_UNIT_REFILED)) continue;
        uint32_t *word = live_word(bodies, slot);
        *word &= ~ESPY_BODY_STREAK; /* from a step that failed */
        if (espy_drift_between(path.from, path.to) <= 4 * bodies->drift_limit) continue;
        ESPY_TRY(espy_tree_reserve(heap, streaks, streaks->count + 1, streaks->count + 1));
        /* Its id counts the streaks, to keep the table of places small. Its tag is its slot. */
        uint32_t streak_word = streaks->count | (*word & ESPY_BODY_FRESH);
        espy_tree_append(streaks, &(espy_item){path, unit->radius, unit->layers, streak_word, slot});
        *word |= ESPY_BODY_STREAK;
    }
    espy_tree_pack(streaks);
    return ESPY_OK;
}

void espy_bodies_settle_unit(espy_bodies *bodies, const espy_units *units, uint32_t slot)
{
    uint32_t flags = units->records.at[slot].flags;
    if (flags & ESPY_UNIT_GHOST) espy_tree_remove(&bodies->tree, espy_ghost_id(slot));
    if (flags & ESPY_UNIT_ENABLED && flags & ESPY_UNIT_REFILED) *live_word(bodies, slot) = live_id(slot);
}

void espy_bodies_note_work(espy_bodies *bodies, uint64_t work, uint64_t looseness)
{
    if (looseness < bodies->best_looseness) bodies->best_looseness = looseness;
    /* Work grows about as the leaves do. The floor stands for the game's queries, which cannot count theirs. */
    if (work < looseness) work = looseness;
    bodies->wasted_work += work * (looseness - bodies->best_looseness) / (looseness + 1);
    if (bodies->wasted_work > (uint64_t)PACKING_WORK * bodies->tree.count) repack_bodies(bodies);
}

void espy_bodies_settle(espy_bodies *bodies)
{
    bodies->drift = 0, bodies->any_ghosts = bodies->all_moved = false;
    update_drift_limit(bodies);
}

espy_extent *espy_bodies_extents(const espy_bodies *bodies, const espy_units *units, espy_extent *next)
{
    *next++ = ESPY_EXTENT(bodies->anchors, units->slots.count);
    return espy_tree_extents(&bodies->tree, next);
}
