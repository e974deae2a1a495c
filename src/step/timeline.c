#include "step/timeline.h"

espy_timeline espy_lay_out_timeline(const espy_units *units, uint32_t slot, espy_timed_leg *legs)
{
    const espy_leg_list *list = &units->leg_lists.at[slot];
    uint32_t flags = espy_units_flags(units, slot);
    espy_timeline timeline = {.legs = legs,
                              .count = list->count,
                              .unit = slot,
                              .is_gone = !(flags & ESPY_UNIT_ENABLED),
                              .reason = espy_reason_unit_goes(flags)};

    espy_leg_state state = espy_units_state(units, slot);
    espy_path open = espy_units_path(units, slot);
    bool is_moving = !timeline.is_gone && espy_has_open_leg(units, slot);
    uint32_t shares = espy_most(list->count + is_moving, 1);
    bool is_where_it_ended = list->count && espy_same(units->legs.at[list->last].path.to, open.to) && !list->is_reset;
    if (is_moving || (!timeline.is_gone && !is_where_it_ended))
        legs[timeline.count++] = (espy_timed_leg){
            open, state, (double)list->count / shares, 1, is_moving ? list->closings : ESPY_NONE, list->is_reset};

    uint32_t index = list->last;
    for (uint32_t i = list->count; i--;) {
        const espy_leg *leg = &units->legs.at[index];
        if (leg->has_state) state = leg->state;
        legs[i] = (espy_timed_leg){leg->path,         state, (double)i / shares, (double)(i + 1) / shares, leg->serial,
                                   leg->follows_reset};
        index = leg->previous;
    }
    for (uint32_t i = 0; i < timeline.count; i++)
        if (legs[i].follows_reset) timeline.last_reset = i;
    return timeline;
}

static uint32_t legs_before(const espy_units *units, const espy_timeline *carrier, espy_moment moment)
{
    if (moment.follows_turn) return espy_units_flags(units, carrier->unit) & ESPY_UNIT_PLACED ? 0 : carrier->count;
    uint32_t low = 0;
    for (uint32_t high = carrier->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const espy_timed_leg *leg = &carrier->legs[middle];
        if (leg->serial < moment.mark && !espy_same(leg->path.from, leg->path.to))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

espy_timeline espy_timeline_of_sensor(const espy_units *units, const espy_sensors *sensors, uint32_t sensor,
                                      const espy_timeline *carrier)
{
    uint32_t flags = espy_sensors_flags(sensors, sensor);
    if (flags & ESPY_SENSOR_ENABLED) return *carrier;
    const espy_sensor_history *history = &sensors->details.at[sensor].history;
    espy_timeline timeline = *carrier;
    timeline.count = legs_before(units, carrier, history->stop);
    timeline.is_gone = true;
    bool is_removed = flags & ESPY_SENSOR_REMOVED && legs_before(units, carrier, history->removal) <= timeline.count;
    timeline.reason = is_removed ? ESPY_OUTCOME_REMOVED : ESPY_OUTCOME_DISABLED;
    return timeline;
}

const espy_timed_leg *espy_leg_of_outcome(const espy_timeline *timeline, uint64_t key)
{
    float time = espy_outcome_time(key);
    bool is_after_cut = key & ESPY_OUTCOME_AFTER_CUT;
    uint32_t low = 0;
    for (uint32_t high = timeline->count - 1; low < high;) {
        uint32_t middle = (low + high + 1) / 2;
        float begin = (float)timeline->legs[middle].begin;
        if (begin < time || (begin == time && is_after_cut))
            low = middle;
        else
            high = middle - 1;
    }
    return &timeline->legs[low];
}
