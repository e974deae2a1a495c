/* The filter: finds the pairs that may have an event in this step.
 *
 * It drops a pair that is inside only if that is surely held and no wall can matter, and one that is outside only if
 * it is surely not held. After a change at time 0, a sensor's held pairs are listed directly, and a unit's are found
 * through its ghost. */
#ifndef WIDE_FILTER_H
#define WIDE_FILTER_H

#include "wide/twigs.h"

static void wide_search_tree(wide_filter *filter, const espy_tree *tree, wide_twig_visitor *visit)
{
    if (!tree->count) return;
    filter->visits.streaks = visit == wide_visit_streaks;
    wide_descend(&(wide_descent){tree, &filter->batch, &filter->batch.nets, 0, visit, filter}, filter->batch.all);
    wide_flush_visits(filter);
}

static void wide_filter_batch(wide_filter *filter)
{
    const espy_world *world = filter->world;
    wide_batch *batch = &filter->batch;
    uint64_t changed = batch->jumped;
    wide_load_batch(batch, world);
    wide_mark_wall_changes(filter);

    /* The step lists the held pairs of sensors that the game changed. These jump for reasons found only here. */
    for (uint64_t jumped = batch->jumped & ~changed; jumped;) {
        uint32_t slot = batch->sensor[espy_pop_bit(&jumped)];
        if (wide_has_room(filter, world->sensors.records.at[slot].held_count))
            filter->job.count +=
                espy_list_held(&world->sensors, slot, !filter->walled, filter->job.candidates + filter->job.count);
    }

    if (filter->walled) wide_clear_lines(&filter->sight);
    wide_search_tree(filter, &world->bodies.tree, wide_visit_bodies);
    wide_search_tree(filter, &world->workspace.streaks, wide_visit_streaks);
    if (filter->walled) wide_flush_lines(filter);
    batch->count = 0, batch->jumped = 0;
}

static void wide_batch_carrier(wide_filter *filter, uint32_t carrier, uint32_t slot)
{
    wide_batch *batch = &filter->batch;
    for (espy_sensor_link link; slot != ESPY_NONE; slot = link.next) {
        link = filter->world->sensors.links.at[slot];
        if (!(link.state & ESPY_SENSOR_ENABLED)) continue;
        if (batch->count == WIDE_BATCH) wide_filter_batch(filter);
        batch->jumped |= (uint64_t)((link.state & ESPY_SENSOR_JUMPED) != 0) << batch->count;
        batch->sensor[batch->count] = slot, batch->kind[batch->count] = espy_link_kind(link),
        batch->carrier[batch->count++] = carrier;
    }
}

/* Sensors are batched in the order of their carriers' leaves, which keeps neighbours together. Most units carry just
 * one, unchanged, and those go in as vectors. */
ESPY_INLINE void wide_batch_leaf(wide_filter *filter, const espy_leaf *leaf)
{
    wide_batch *batch = &filter->batch;
    uint32_t kinds[ESPY_WIDTH], carriers[ESPY_WIDTH], tagged = 0, simple = 0;
    WIDE_EACH_PART (part) {
        wide_mask tag = wide_load_words(leaf->tag + part), sensor = tag & ~(tag >> 31),
                  carrier = wide_body_slots(leaf, part);
        uint32_t sensors[WIDE_LANES];
        wide_store_words(sensors, sensor);
        wide_four link = wide_gather(filter->world->sensors.links.at, sizeof(espy_sensor_link), sensors);
        wide_mask word = wide_as_words(link.a),
                  kind = word >> ESPY_KIND_SHIFT & (int32_t)(UINT32_MAX >> ESPY_KIND_SHIFT);
        wide_store_words(kinds + part, kind), wide_store_words(carriers + part, carrier);
        tagged |= wide_bits(tag >= 0) << part;
        simple |= wide_bits(((word & ESPY_SENSOR_FLAGS) == (ESPY_SENSOR_ENABLED | ESPY_SENSOR_STEPPED)) &
                            (wide_as_words(link.b) < 0))
                  << part;
    }
    simple &= tagged;
    if (batch->count + espy_lanes_counted[simple] > WIDE_BATCH) wide_filter_batch(filter);
    uint32_t count = batch->count;
    wide_pack_lanes(batch->sensor + count, leaf->tag, simple);
    wide_pack_lanes(batch->kind + count, kinds, simple);
    wide_pack_lanes(batch->carrier + count, carriers, simple);
    batch->count = count + espy_lanes_counted[simple];
    const espy_kinds *all_kinds = &filter->world->sensors.kinds;
    if (espy_kinds_are_many(all_kinds))
        for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) espy_prefetch_kind(&all_kinds->all.at[kinds[lane]]);
    for (uint64_t others = tagged & ~simple; others;) {
        uint32_t lane = espy_pop_bit(&others);
        wide_batch_carrier(filter, carriers[lane], leaf->tag[lane]);
    }
}

ESPY_INLINE void wide_prefetch_twig(const espy_world *world, const espy_node *twig)
{
    for (uint64_t tagged = twig->news.tagged; tagged;) {
        const espy_leaf *leaf = &world->bodies.tree.leaves.at[twig->child[espy_pop_bit(&tagged)]];
        for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++) {
            uint32_t unit = espy_body_slot(leaf->word[lane]);
            ESPY_PREFETCH(&world->sensors.links.at[leaf->tag[lane] == ESPY_NONE ? 0 : leaf->tag[lane]]);
            ESPY_PREFETCH(&world->units.paths.at[unit]);
            if (world->units.any_turned) ESPY_PREFETCH(&world->units.turns.at[unit]);
        }
    }
}

static void wide_filter_job(const espy_world *world, espy_filter_job *job)
{
    const espy_node *nodes = world->bodies.tree.nodes.at;
    wide_filter filter; /* too large to clear */
    filter.world = filter.sight.world = world, filter.sight.batch = &filter.batch;
    filter.job = *job, filter.walled = world->walls.tree.count;
    filter.batch.count = 0, filter.batch.jumped = 0, filter.visits.leaf_count = filter.visits.unsifted = 0;
    memset(filter.visits.counts, 0, sizeof filter.visits.counts);
    for (uint32_t i = 0; i < job->twig_count && !filter.job.overflowed; i++) {
        if (world->units.slots.count > WIDE_CACHED_UNITS && i + 1 < job->twig_count)
            wide_prefetch_twig(world, &nodes[job->twigs[i + 1]]);
        const espy_node *twig = &nodes[job->twigs[i]];
        for (uint64_t tagged = twig->news.tagged; tagged;)
            wide_batch_leaf(&filter, &world->bodies.tree.leaves.at[twig->child[espy_pop_bit(&tagged)]]);
        if (filter.batch.count > WIDE_BATCH / 2) wide_filter_batch(&filter);
    }
    if (filter.batch.count) wide_filter_batch(&filter);
    *job = filter.job;
}

#endif
