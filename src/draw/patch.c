#include "draw/patch.h"

static espy_dvec patch_axis(const espy_patch *patch)
{
    return espy_normalise(espy_bearing_direction((patch->from + patch->to) / 2));
}

/* The point at a bearing whose depth along an axis is 1. */
static espy_dvec at_unit_depth(espy_dvec axis, double bearing)
{
    espy_dvec direction = espy_bearing_direction(bearing);
    return espy_scale(direction, 1 / espy_dot(axis, direction));
}

void espy_patch_start(espy_patch *patch, const espy_frame *frame, double from, double to)
{
    *patch = (espy_patch){.from = from, .to = to};
    espy_dvec axis = patch_axis(patch), ground = espy_turn(axis, frame->facing);
    patch->sides[0] = espy_frame_offset(frame, at_unit_depth(axis, from));
    patch->sides[1] = espy_frame_offset(frame, at_unit_depth(axis, to));
    patch->gauge = (espy_dvec){ground.x, ground.y * frame->flattening};
}

/* The backdrop is the line of the middle span, pushed back until it is behind the ends of all the others. */
double espy_patch_survey(espy_patch *patch, const espy_frame *frame, const espy_horizon *horizon)
{
    espy_dvec axis = patch_axis(patch);
    espy_dvec line = horizon->spans[espy_horizon_span_at(horizon, (patch->from + patch->to) / 2)].line;
    double closeness = INFINITY, push = 0;
    patch->backdrop[0] = patch->backdrop[1] = 0;
    for (int i = espy_horizon_span_at(horizon, patch->from); i < horizon->count; i++) {
        const espy_span *span = &horizon->spans[i];
        if (span->from >= patch->to) break;
        if (espy_span_is_open(span)) return frame->range;
        espy_dvec first = at_unit_depth(axis, espy_max(span->from, patch->from));
        espy_dvec last = at_unit_depth(axis, espy_min(span->to, patch->to));
        espy_dvec lead = espy_sub(line, span->line);
        closeness = espy_min(closeness, espy_min(espy_dot(span->line, first), espy_dot(span->line, last)));
        push = espy_max(push, espy_max(espy_dot(lead, first), espy_dot(lead, last)));
    }
    patch->backdrop[0] = espy_dot(line, at_unit_depth(axis, patch->from)) - push;
    patch->backdrop[1] = espy_dot(line, at_unit_depth(axis, patch->to)) - push;
    return closeness * frame->range > 1 ? 1 / closeness : frame->range;
}

static espy_box box_across_patch(const espy_patch *patch, espy_vec2 origin, double depth)
{
    return espy_box_around(espy_narrow(espy_add(espy_widen(origin), espy_scale(patch->sides[0], depth))),
                           espy_narrow(espy_add(espy_widen(origin), espy_scale(patch->sides[1], depth))));
}

espy_probe espy_patch_probe(const espy_patch *patch, const espy_frame *frame)
{
    espy_box inner = box_across_patch(patch, frame->origin, patch->inner * (1 - ESPY_TOLERANCE));
    espy_box outer = box_across_patch(patch, frame->origin, patch->outer * (1 + ESPY_TOLERANCE));
    espy_probe probe = {.box = espy_box_union(inner, outer)};
    espy_frame_narrow_probe(frame, patch->sides[0], patch->sides[1], patch->outer, &probe);
    return probe;
}
