#include "store/renumber.h"

/* A free slot has no flags, and what it says of other slots is stale. */
static bool sensor_is_in_use(const espy_sensors *sensors, uint32_t slot)
{
    return espy_sensors_flags(sensors, slot) != 0;
}

static void rewrite_held_list(espy_sensors *sensors, uint32_t slot, uint32_t owner)
{
    espy_held *held = &sensors->records.at[slot].held;
    if (held->size) espy_held_rewrite(&sensors->held, held, owner, held->block, held->size);
}

void espy_renumber_units(espy_units *units, espy_sensors *sensors)
{
    for (uint32_t slot = 0; slot < sensors->slots.count; slot++) {
        if (!sensor_is_in_use(sensors, slot)) continue;
        espy_sensor_link *link = &sensors->links.at[slot];
        link->carrier = espy_slots_renumbered(&units->slots, link->carrier);
        link->target = espy_slots_renumbered(&units->slots, link->target);
        const espy_held *held = &sensors->records.at[slot].held;
        ESPY_EACH_HELD (position, held) {
            uint32_t *unit = espy_held_words(&sensors->held, held) + position;
            *unit = espy_slots_renumbered(&units->slots, *unit);
        }
        rewrite_held_list(sensors, slot, slot);
    }
    espy_columns columns = espy_units_columns(units);
    espy_slots_move(&units->slots, &columns);
}

void espy_renumber_sensors(espy_sensors *sensors, espy_units *units)
{
    const espy_slots *slots = &sensors->slots;
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        if (!sensor_is_in_use(sensors, slot)) continue;
        espy_sensor_link *link = &sensors->links.at[slot];
        espy_sensor_detail *detail = &sensors->details.at[slot];
        uint32_t new_slot = espy_slots_renumbered(slots, slot);
        rewrite_held_list(sensors, slot, new_slot);
        if (link->state & ESPY_SENSOR_REMOVED) continue;
        if (detail->previous == ESPY_NONE) units->bodies.at[link->carrier].first_sensor = new_slot;
        detail->previous = espy_slots_renumbered(slots, detail->previous);
        link->next = espy_slots_renumbered(slots, link->next);
    }
    espy_columns columns = espy_sensors_columns(sensors);
    espy_slots_move(&sensors->slots, &columns);
}

void espy_renumber_kinds(espy_heap *heap, espy_sensors *sensors)
{
    espy_kinds_begin_packing(&sensors->kinds);
    for (uint32_t slot = 0; slot < sensors->slots.count; slot++) {
        if (!sensor_is_in_use(sensors, slot)) continue;
        uint32_t *state = &sensors->links.at[slot].state;
        ESPY_ASSERT(!(*state & ESPY_SENSOR_RETUNED));
        uint32_t kind = espy_kinds_packed(&sensors->kinds, *state >> ESPY_KIND_SHIFT);
        *state = kind << ESPY_KIND_SHIFT | (*state & ESPY_SENSOR_FLAGS);
    }
    espy_kinds_end_packing(heap, &sensors->kinds);
}
