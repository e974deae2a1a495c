#include "api/checked.h"

#include "api/world.h"
#include "store/targets.h"

#ifdef ESPY_CHECKED
uint32_t espy_world_discards(const espy_world *world) { return world->discards; }

void espy_world_drop_filter(espy_world *world) { world->is_unfiltered = true; }

static void validate_slots(const espy_slots *slots)
{
    uint32_t live = 0;
    uint32_t with_slots = 0;
    for (uint32_t index = 0; index < slots->index_count; index++) {
        espy_slot_key key = slots->keys.at[index];
        live += !(key.generation & ESPY_KEY_DEAD);
        ESPY_ASSERT(key.slot != ESPY_NONE || key.generation & ESPY_KEY_DEAD);
        if (key.slot == ESPY_NONE) continue;
        ESPY_ASSERT(key.slot == with_slots && slots->indices.at[key.slot] == index);
        with_slots++;
    }
    ESPY_ASSERT(live == slots->live && with_slots == slots->count && slots->count <= slots->room);
    for (uint32_t i = 0; i < slots->free_count; i++)
        ESPY_ASSERT(slots->keys.at[slots->free.at[i]].generation & ESPY_KEY_DEAD);
}

static void validate_legs(const espy_units *units, uint32_t slot)
{
    const espy_leg_list *list = &units->leg_lists.at[slot];
    uint32_t flags = espy_units_flags(units, slot);
    ESPY_ASSERT(flags & ESPY_UNIT_CHANGED && (flags & ESPY_UNIT_ENABLED || list->is_reset));
    ESPY_ASSERT(list->count <= ESPY_MAX_LEGS + !(flags & ESPY_UNIT_ENABLED) && list->reset_mark <= list->closings);
    uint32_t index = list->last;
    uint32_t later_serial = list->closings;
    bool precedes_reset = list->is_reset;
    for (uint32_t i = 0; i < list->count; i++) {
        ESPY_ASSERT(index < units->leg_count);
        const espy_leg *leg = &units->legs.at[index];
        ESPY_ASSERT(leg->serial < later_serial && leg->has_state == precedes_reset);
        ESPY_ASSERT(!espy_leg_is_turn(leg) || (list->count == 1 && !(flags & ESPY_UNIT_ENABLED)));
        later_serial = leg->serial;
        precedes_reset = leg->follows_reset;
        index = leg->previous;
    }
}

/* Returns how many sensors the unit carries. */
static uint32_t validate_unit(const espy_world *world, uint32_t slot)
{
    const espy_units *units = &world->units;
    uint32_t flags = espy_units_flags(units, slot);
    ESPY_ASSERT(!(flags & ESPY_UNIT_CHANGED) == !espy_slots_is_touched(&units->slots, slot));
    ESPY_ASSERT(!(flags & ESPY_UNIT_RESET) || (units->any_reset && flags & ESPY_UNIT_CHANGED));
    if (flags & ESPY_UNIT_LEGS) validate_legs(units, slot);
    if (!espy_slots_is_live(&units->slots, slot)) {
        ESPY_ASSERT(!(flags & ESPY_UNIT_ENABLED));
        return 0;
    }
    ESPY_ASSERT(units->labels.at[slot].generation == espy_slots_generation(&units->slots, slot));
    uint32_t count = 0;
    uint32_t previous = ESPY_NONE;
    for (uint32_t sensor = units->bodies.at[slot].first_sensor; sensor != ESPY_NONE;
         sensor = world->sensors.links.at[sensor].next) {
        ESPY_ASSERT(espy_slots_is_live(&world->sensors.slots, sensor));
        ESPY_ASSERT(world->sensors.links.at[sensor].carrier == slot &&
                    world->sensors.details.at[sensor].previous == previous);
        ESPY_ASSERT(!(flags & ESPY_UNIT_LEGS) || espy_slots_is_touched(&world->sensors.slots, sensor));
        previous = sensor;
        count++;
    }
    return count;
}

static void validate_held_list(const espy_world *world, uint32_t slot)
{
    const espy_sensors *sensors = &world->sensors;
    const espy_held *list = &sensors->records.at[slot].held;
    ESPY_ASSERT(list->end <= espy_held_room(list->size) && list->block + list->size <= sensors->held.used);
    uint32_t count = 0;
    for (uint32_t position = 1; position < espy_held_room(list->size); position++) {
        uint32_t unit = espy_held_words(&sensors->held, list)[position];
        if (unit == ESPY_HELD_HOLE) continue;
        ESPY_ASSERT(position < list->end && espy_units_flags(&world->units, unit) & ESPY_UNIT_STEPPED);
        ESPY_ASSERT(world->kernels.step.find_held(&sensors->held, list, unit) == position);
        count++;
    }
    ESPY_ASSERT(count == list->count);
}

static void validate_meters(const espy_world *world, uint32_t slot)
{
    const espy_sensors *sensors = &world->sensors;
    const espy_sensor_record *record = &sensors->records.at[slot];
    const espy_meter_table *table = &sensors->meters.tables.at[slot];
    uint32_t count = 0;
    uint32_t held = 0;
    ESPY_EACH_METER (meter, &sensors->meters, table) {
        ESPY_ASSERT(espy_meters_find(&sensors->meters, table, meter->subject) == meter && !meter->is_played);
        ESPY_ASSERT(meter->level >= 0 && meter->level <= 1 && meter->since <= sensors->meters.clock);
        count++;
        if (!meter->is_held) continue;
        uint32_t unit = espy_slots_slot(&world->units.slots, meter->subject.unit.index);
        ESPY_ASSERT(world->kernels.step.find_held(&sensors->held, &record->held, unit));
        ESPY_ASSERT(espy_same_subject(meter->subject, espy_implied_meter(&world->units, unit).subject));
        ESPY_ASSERT(table->watched & espy_watch_bit(meter->subject.unit.index));
        ESPY_ASSERT(table->held_positions & espy_meter_bit(&sensors->meters, table, meter));
        held++;
    }
    ESPY_ASSERT(count == table->count && table->last_tip <= sensors->meters.tip_count);
    ESPY_ASSERT(record->stores_meters ? held == record->held.count : !table->capacity);
    float awareness = espy_sensor_awareness(sensors, slot);
    ESPY_ASSERT(record->is_alert ? awareness > 0 : awareness < 1);
    if (espy_slots_is_touched(&sensors->slots, slot)) return;
    ESPY_ASSERT(!table->last_tip && record->stores_meters == espy_sensor_uses_meters(sensors, slot));
    ESPY_ASSERT(record->stores_meters || world->units.may_have_invisible ||
                record->is_alert == (record->held.count > 0));
}

static void validate_sensor(const espy_world *world, uint32_t slot)
{
    const espy_sensors *sensors = &world->sensors;
    uint32_t flags = espy_sensors_flags(sensors, slot);
    const espy_held *list = &sensors->records.at[slot].held;
    validate_held_list(world, slot);
    const espy_sensor_history *history = &sensors->details.at[slot].history;
    if (espy_ends_late(history))
        ESPY_ASSERT(espy_units_flags(&world->units, sensors->links.at[slot].carrier) & ESPY_UNIT_LEGS);
    ESPY_ASSERT(history->past_settings == ESPY_NONE || history->past_settings < sensors->past_count);
    ESPY_ASSERT(!(flags & ESPY_SENSOR_KEEPS) == !espy_sensors_kind(sensors, slot)->settings.keep_target);
    ESPY_ASSERT(espy_slots_is_touched(&sensors->slots, slot) || flags < ESPY_SENSOR_CHANGED);
    validate_meters(world, slot);

    uint32_t target = sensors->links.at[slot].target;
    if (espy_sensors_stepped_kind(sensors, slot)->settings.keep_target && list->count)
        ESPY_ASSERT(world->kernels.step.find_held(&sensors->held, list, target));
    else
        ESPY_ASSERT(target == ESPY_TARGET_UNKNOWN || target == espy_best_held(&world->units, sensors, slot, true));
}

static void validate_sensors(const espy_world *world)
{
    const espy_sensors *sensors = &world->sensors;
    uint64_t pairs = 0;
    uint64_t held_words = sensors->held.free_words;
    uint64_t meter_words = sensors->meters.pool.released;
    uint64_t kind_users = sensors->past_count;
    for (uint32_t slot = 0; slot < sensors->slots.count; slot++) {
        if (!espy_sensors_flags(sensors, slot)) continue;
        validate_sensor(world, slot);
        pairs += sensors->records.at[slot].held.count;
        held_words += sensors->records.at[slot].held.size;
        uint32_t meter_capacity = sensors->meters.tables.at[slot].capacity;
        if (meter_capacity) meter_words += ESPY_POOL_HEADER + espy_meter_block_words(meter_capacity);
        kind_users += espy_sensors_flags(sensors, slot) & ESPY_SENSOR_RETUNED ? 2 : 1;
    }
    for (uint32_t kind = 0; kind < sensors->kinds.count; kind++)
        if (!(sensors->kinds.all.at[kind].users & ESPY_KIND_FREE)) kind_users -= sensors->kinds.all.at[kind].users;
    ESPY_ASSERT(pairs == sensors->held_pairs && held_words == sensors->held.used && kind_users == 0);
    ESPY_ASSERT(meter_words == sensors->meters.pool.used);
}

static void validate_outlines(const espy_world *world)
{
    const espy_units *units = &world->units;
    uint64_t outlined = 0;
    uint64_t past = 0;
    for (uint32_t slot = 0; slot < units->slots.count; slot++) {
        uint32_t flags = espy_units_flags(units, slot);
        outlined += espy_slots_is_live(&units->slots, slot) && units->outlines.at[slot].id;
        past += flags & ESPY_UNIT_CHANGED && units->changes.at[slot].stepped_outline.id;
    }
    for (const espy_leg *leg = units->legs.at; units->leg_count && leg < units->legs.at + units->leg_count; leg++)
        ESPY_ASSERT(!leg->state.outline.id ||
                    (units->any_outlined && espy_outline_at(&units->body_outlines, leg->state.outline.id)->is_kept));
    ESPY_ASSERT(outlined == units->outlined_count && (units->any_outlined || outlined + past == 0));
    ESPY_ASSERT(outlined + past == espy_outlines_validate(&units->body_outlines));

    const espy_kinds *kinds = &world->sensors.kinds;
    uint64_t zones = 0;
    for (uint32_t i = 0; i < kinds->count; i++)
        zones += !(kinds->all.at[i].users & ESPY_KIND_FREE) && kinds->all.at[i].settings.zone;
    ESPY_ASSERT(zones == espy_outlines_validate(&kinds->zones));
}

/* What the nodes above promise of a subtree. */
typedef struct subtree_bounds {
    espy_box box;
    float radius;
    uint32_t layers;
} subtree_bounds;

static uint32_t validate_leaf(const espy_world *world, uint32_t index, subtree_bounds bounds)
{
    const espy_broadphase *tree = &world->broadphase;
    const espy_unit_leaf *leaf = &tree->leaves.at[index];
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < ESPY_FANOUT; lane++) {
        if (leaf->proxy[lane] == ESPY_PROXY_EMPTY) {
            ESPY_ASSERT(leaf->layers[lane] == 0 && leaf->first_sensor[lane] == ESPY_NONE);
            continue;
        }
        uint32_t slot = espy_proxy_slot(leaf->proxy[lane]);
        const espy_body *body = &world->units.bodies.at[slot];
        espy_vec2 at = espy_leaf_move(leaf, lane).to;
        ESPY_ASSERT(leaf->proxy[lane] == espy_proxy_of(slot) && body->flags & ESPY_UNIT_ENABLED);
        ESPY_ASSERT(tree->places.at[slot] == index * ESPY_FANOUT + lane && espy_same(at, tree->anchors.at[slot]));
        ESPY_ASSERT(espy_drift_between(at, world->units.positions.at[slot]) <= tree->drift);
        ESPY_ASSERT(leaf->radius[lane] == body->radius && leaf->layers[lane] == body->layers &&
                    leaf->first_sensor[lane] == body->first_sensor);
        ESPY_ASSERT(at.x >= bounds.box.min.x && at.x <= bounds.box.max.x && at.y >= bounds.box.min.y &&
                    at.y <= bounds.box.max.y);
        ESPY_ASSERT(leaf->extent[lane] == world->units.outlines.at[slot].extent);
        ESPY_ASSERT(espy_leaf_reach(leaf, lane) <= bounds.radius && !(body->layers & ~bounds.layers));
        bool is_in_main_run = index < (tree->run_count > 1 ? tree->runs[1].leaf : tree->leaf_count);
        ESPY_ASSERT(!(body->flags & ESPY_UNIT_CHANGED) || !is_in_main_run || tree->must_repack);
        count++;
    }
    return count;
}

/* Returns how many units are below the node. */
static uint32_t validate_node(const espy_world *world, uint32_t index, subtree_bounds above)
{
    const espy_unit_node *node = &world->broadphase.nodes.at[index];
    uint32_t count = 0;
    for (uint32_t lane = node->count; lane < ESPY_FANOUT; lane++) ESPY_ASSERT(node->layers[lane] == 0);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        espy_box box = espy_child_box(node, lane);
        subtree_bounds bounds = {{{espy_maxf(box.min.x, above.box.min.x), espy_maxf(box.min.y, above.box.min.y)},
                                  {espy_minf(box.max.x, above.box.max.x), espy_minf(box.max.y, above.box.max.y)}},
                                 espy_minf(node->radius[lane], above.radius),
                                 node->layers[lane] & above.layers};
        count += node->is_twig ? validate_leaf(world, node->child[lane], bounds)
                               : validate_node(world, node->child[lane], bounds);
    }
    return count;
}

void espy_validate_world(const espy_world *world)
{
    validate_slots(&world->units.slots);
    validate_slots(&world->sensors.slots);
    uint32_t carried = 0;
    uint32_t enabled = 0;
    uint32_t with_legs = 0;
    for (uint32_t slot = 0; slot < world->units.slots.count; slot++) {
        carried += validate_unit(world, slot);
        enabled += espy_units_flags(&world->units, slot) & ESPY_UNIT_ENABLED;
        with_legs += (espy_units_flags(&world->units, slot) & ESPY_UNIT_LEGS) != 0;
    }
    ESPY_ASSERT(with_legs == world->units.with_legs);
    ESPY_ASSERT(world->units.leg_count + enabled <= ESPY_CAPACITY(world->units.legs));
    ESPY_ASSERT(carried == world->sensors.slots.live);
    validate_sensors(world);
    validate_outlines(world);

    const espy_broadphase *tree = &world->broadphase;
    subtree_bounds everywhere = {{{-ESPY_FAR, -ESPY_FAR}, {ESPY_FAR, ESPY_FAR}}, tree->largest_radius, ESPY_ALL_LAYERS};
    ESPY_ASSERT(enabled == tree->count &&
                (!tree->run_count || validate_node(world, tree->root, everywhere) == enabled));
    espy_walls_validate(&world->walls, &world->units);
}
#endif
