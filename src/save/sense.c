/* The checks on a loaded unit, sensor or meter that take more than one field. Each is something that the calls make
 * true, and that a step relies on to keep its held lists and meters whole. */
#include "save/parts.h"

#include "store/contacts.h"
#include "store/legs.h"

/* Is a mark one at which the unit was disabled, or one from before all its legs? Only there may settings change. Marks
 * must be asked about from the latest, with `passed` at 0 for the first. A loaded unit's legs are in a row. */
static bool is_mark_of_reset(const espy_units *units, uint32_t slot, uint32_t mark, uint32_t *passed)
{
    const espy_leg_list *list = &units->leg_lists.at[slot];
    while (*passed < list->count && units->legs.at[list->last + *passed].serial >= mark) ++*passed;
    return mark <= list->closings && (*passed == list->count || units->legs.at[list->last + *passed].has_state);
}

static bool legs_make_sense(const espy_units *units, uint32_t slot)
{
    const espy_leg_list *list = &units->leg_lists.at[slot];
    uint32_t flags = espy_units_flags(units, slot);
    bool is_enabled = flags & ESPY_UNIT_ENABLED;
    if (is_enabled ? list->count > ESPY_MAX_LEGS : !list->is_reset) return false;
    bool any_reset = list->is_reset;
    uint32_t later_serial = list->closings;
    for (uint32_t i = 0; i < list->count; i++) {
        const espy_leg *leg = &units->legs.at[list->last + i];
        if (leg->serial >= later_serial || (espy_leg_is_turn(leg) && (is_enabled || list->count > 1))) return false;
        later_serial = leg->serial;
        any_reset |= leg->follows_reset;
    }
    return any_reset == ((flags & ESPY_UNIT_RESET) != 0) &&
           is_mark_of_reset(units, slot, list->reset_mark, &(uint32_t){0});
}

bool espy_unit_makes_sense(const espy_units *units, uint32_t slot)
{
    uint32_t flags = espy_units_flags(units, slot);
    bool is_enabled = flags & ESPY_UNIT_ENABLED;
    bool was_enabled = flags & ESPY_UNIT_STEPPED;
    bool is_reset = flags & ESPY_UNIT_RESET;
    bool is_placed = flags & ESPY_UNIT_PLACED;
    bool has_stayed_in_play = was_enabled && !is_reset;
    if (is_enabled ? !has_stayed_in_play && !is_placed : (was_enabled || is_placed) && !is_reset) return false;
    const espy_presence *presence = &units->presences.at[slot];
    if (presence->life != presence->stepped_life && (has_stayed_in_play || !is_placed)) return false;
    if (flags & ESPY_UNIT_REMOVED && (is_enabled || !is_reset || units->outlines.at[slot].id)) return false;
    return !(flags & ESPY_UNIT_LEGS) || legs_make_sense(units, slot);
}

static bool past_settings_make_sense(const espy_units *units, const espy_sensors *sensors, uint32_t slot)
{
    uint32_t passed = 0;
    uint32_t index = sensors->details.at[slot].history.past_settings;
    for (; index != ESPY_NONE; index = sensors->past.at[index].previous)
        if (!is_mark_of_reset(units, sensors->links.at[slot].carrier, sensors->past.at[index].mark, &passed))
            return false;
    return true;
}

static bool carrier_suits_sensor(const espy_units *units, const espy_sensors *sensors, uint32_t slot)
{
    const espy_sensor_history *history = &sensors->details.at[slot].history;
    uint32_t carrier = sensors->links.at[slot].carrier;
    bool is_removed = espy_sensors_flags(sensors, slot) & ESPY_SENSOR_REMOVED;
    bool needs_legs = espy_ends_late(history) || history->past_settings != ESPY_NONE;
    if (carrier == ESPY_NONE) return is_removed && !needs_legs;
    if (is_removed ? !espy_ends_late(history) : !espy_slots_is_live(&units->slots, carrier)) return false;
    return !needs_legs || (espy_has_legs(units, carrier) && past_settings_make_sense(units, sensors, slot));
}

bool espy_sensor_makes_sense(const espy_units *units, const espy_sensors *sensors, uint32_t slot)
{
    if (!carrier_suits_sensor(units, sensors, slot)) return false;
    const espy_sensor_record *record = &sensors->records.at[slot];
    float awareness = espy_sensor_awareness(sensors, slot);
    if (record->is_alert ? awareness == 0 : awareness == 1) return false;

    uint32_t flags = espy_sensors_flags(sensors, slot);
    bool is_enabled = flags & ESPY_SENSOR_ENABLED;
    bool is_reset = flags & ESPY_SENSOR_RESET;
    bool is_stepped = flags & ESPY_SENSOR_STEPPED;
    bool has_tips = sensors->meters.tables.at[slot].last_tip;
    if (flags & ESPY_SENSOR_REMOVED) return !is_enabled && is_reset && is_stepped && !has_tips;

    bool is_in_play = espy_sensors_in_play(sensors, units, slot);
    bool carrier_is_reset = espy_units_flags(units, sensors->links.at[slot].carrier) & ESPY_UNIT_RESET;
    if (is_enabled && is_reset && !carrier_is_reset && !sensors->details.at[slot].history.is_restarted) return false;
    if (record->held.count && (!is_stepped || (!is_reset && (!is_in_play || carrier_is_reset)))) return false;
    return is_in_play || !has_tips;
}

/* A step works out when a meter will next give an event, and leaves it alone until then. That holds only if it is
 * noticed just from being full to being empty, and if being sensed again can only put off its emptying. */
bool espy_meter_makes_sense(const espy_meter *meter, const espy_settings *settings)
{
    bool was_implied = meter->is_held && meter->slope == 0;
    if (meter->was_noticed ? meter->level == 0 : meter->level == 1 && !was_implied) return false;
    if (meter->is_reported && !settings->meter_events) return false;
    return meter->is_held || meter->slope == espy_slope_of_forgetting(settings->forget_time);
}
