/* What shows of a body at one instant. The survey and the near edges only save work: they settle a point in the way
 * that the exact tests would, or not at all. */
#include "sight/survey.h"

typedef struct body_view {
    const espy_look *look;
    double time;
    espy_dvec eye;    /* in the world */
    espy_dvec centre; /* on the ground, from the eye */
    espy_survey survey;
} body_view;

espy_look espy_look_at_unit(espy_viewer *viewer, espy_vec2 eye, double y_scale, espy_sight sight,
                            const espy_units *units, uint32_t slot)
{
    viewer->to_unit = espy_slots_index(&units->slots, slot);
    viewer->blocked_by = espy_layers_that_hide(viewer->blocked_by, espy_units_seen_over(units, slot));
    espy_vec2 centre = units->positions.at[slot];
    espy_footprint body = sight == ESPY_CENTRE ? espy_disc_footprint(0) : espy_units_footprint(units, slot, y_scale);
    return (espy_look){viewer, {eye, eye}, {centre, centre}, y_scale, body};
}

static void begin_view(body_view *view, const espy_look *look, double time)
{
    view->look = look;
    view->time = time;
    view->eye = espy_place_on_path(look->eye, time);
    view->centre = espy_seen_from(look, view->eye, espy_place_on_path(look->centre, time));
}

static void survey_view(body_view *view)
{
    espy_survey_walls(view->look, (espy_time_span){view->time, view->time}, &view->survey);
}

/* Between the ends of a step the eye and the centre are not floats, and rounding them could put one across a wall. */
static bool is_clear_at(const espy_look *look, double time, espy_path from, espy_path to)
{
    const espy_viewer *viewer = look->viewer;
    if (time != 0 && time != 1) return espy_blockers_first_clear(viewer, from, to, time, time) == time;
    espy_viewer then = espy_viewer_during(viewer, time, time);
    return espy_blockers_clear(&then, time == 0 ? from.from : from.to, time == 0 ? to.from : to.to);
}

typedef struct wall_overlap {
    espy_vec2 point;
    double tolerance;
} wall_overlap;

static bool is_apart_from_edge(void *context, const espy_blocker *blocker)
{
    const wall_overlap *overlap = context;
    espy_dvec from = espy_between(overlap->point, blocker->edge.from);
    espy_dvec to = espy_between(overlap->point, blocker->edge.to);
    return espy_same(blocker->edge.from, blocker->edge.to) ||
           espy_span_is_empty(espy_span_in_disc(from, to, overlap->tolerance));
}

/* A line that ends on a wall is clear from both sides, so such a point would show a body through it. */
static bool is_on_wall(const body_view *view, espy_vec2 point)
{
    /* Two floats' worth allows for the rounding of a wall that moves. On the ground it is within the survey's blur. */
    double y_scale = view->look->y_scale;
    wall_overlap overlap = {point, 1.2e-7 * (fabsf(point.x) + fabsf(point.y) * y_scale) / espy_max(1, y_scale)};
    espy_viewer then = espy_viewer_during(view->look->viewer, view->time, view->time);
    espy_probe probe = espy_probe_along(espy_widen(point), espy_widen(point), 2 * overlap.tolerance);
    return !espy_blockers_visit(&then, &probe, is_apart_from_edge, &overlap);
}

typedef enum edge_meeting { SURELY_MISSES, MAY_MEET, SURELY_CROSSES } edge_meeting;

static double rough_length(espy_dvec v) { return fabs(v.x) + fabs(v.y); }

static edge_meeting meeting_of(const espy_near_edge *edge, espy_dvec start, espy_dvec end)
{
    espy_dvec line = espy_sub(end, start);
    espy_dvec first = espy_sub(edge->from, start);
    espy_dvec second = espy_sub(edge->to, start);
    double margin = edge->blur * (rough_length(first) + rough_length(second) + rough_length(line));
    double first_side = espy_cross(line, first);
    double second_side = espy_cross(line, second);
    double start_side = espy_cross(first, second);
    double end_side = start_side + first_side - second_side;
    double low[2] = {espy_min(first_side, second_side), espy_min(start_side, end_side)};
    double high[2] = {espy_max(first_side, second_side), espy_max(start_side, end_side)};
    if (espy_max(low[0], low[1]) > margin || espy_min(high[0], high[1]) < -margin) return SURELY_MISSES;
    return espy_max(low[0], low[1]) < -margin && espy_min(high[0], high[1]) > margin ? SURELY_CROSSES : MAY_MEET;
}

/* For a point of the body, on the ground and from the eye. */
static bool point_shows(const body_view *view, espy_dvec offset)
{
    const espy_look *look = view->look;
    const espy_survey *survey = &view->survey;
    espy_vec2 point =
        espy_flush_point(espy_narrow((espy_dvec){view->eye.x + offset.x, view->eye.y + offset.y / look->y_scale}));
    espy_dvec rounded = espy_seen_from(look, view->eye, espy_widen(point));
    bool is_in_doubt = survey->near_count > ESPY_MOST_NEAR_EDGES;
    for (uint32_t i = 0; i < espy_least(survey->near_count, ESPY_MOST_NEAR_EDGES); i++) {
        edge_meeting from_eye = meeting_of(&survey->near[i], (espy_dvec){0, 0}, rounded);
        if (from_eye == SURELY_CROSSES) return false;
        edge_meeting from_centre = meeting_of(&survey->near[i], view->centre, rounded);
        if (from_centre == SURELY_CROSSES) return false;
        is_in_doubt |= from_eye == MAY_MEET || from_centre == MAY_MEET;
    }
    espy_path still = {point, point};
    return !is_in_doubt || (is_clear_at(look, view->time, look->eye, still) &&
                            is_clear_at(look, view->time, look->centre, still) && !is_on_wall(view, point));
}

/* A sweep finds its contacts to within a tolerance, and a piece of a step is rounded to floats for sight. So a body
 * that is known to touch may have no witness without some slack, of which it gets the least that will do. */
static bool witness_shows(const body_view *view, const espy_fan *fan, const espy_area *area, espy_dvec facing)
{
    double size = area->sector.range + espy_look_radius(view->look);
    double most_slack = 8 * (2 * ESPY_TURN_TOLERANCE * size + view->survey.blur);
    bool is_found = false;
    double slack = 0;
    while (!is_found && slack <= most_slack) {
        for (uint32_t index = 0; index < espy_witness_count(fan, area); index++) {
            espy_dvec point;
            if (!espy_find_witness(fan, index, area, facing, slack, &point)) continue;
            if (point_shows(view, point)) return true;
            is_found = true;
        }
        slack = slack > 0 ? 4 * slack : ESPY_TOLERANCE * size;
    }
    return false;
}

/* The survey's strips are those of a disc. */
static uint64_t open_strips(const body_view *view)
{
    bool has_same_strips = espy_footprint_is_disc(&view->look->body) || view->survey.hidden == ESPY_ALL_STRIPS;
    return has_same_strips ? ~view->survey.hidden : ESPY_ALL_STRIPS;
}

bool espy_strips_show(const espy_look *look, double time, const espy_area *area, espy_dvec facing, uint64_t strips)
{
    body_view view; /* too large to clear */
    begin_view(&view, look, time);
    survey_view(&view);
    if (view.survey.hidden == ESPY_ALL_STRIPS) return false;
    if (!view.survey.near_count) return true;

    espy_fan fan = espy_fan_over(&look->body, view.centre);
    if (witness_shows(&view, &fan, area, facing)) return true;
    for (int side = 1; side >= (fan.surrounds_eye ? -1 : 1); side -= 2) {
        ESPY_EACH_BIT (strip, strips & open_strips(&view) & espy_strips_near_cone(&fan, area, facing)) {
            espy_dvec point;
            espy_dvec ray = espy_scale(espy_ray_of_strip(&fan, (uint32_t)strip), side);
            if (espy_point_on_ray(&fan, ray, area, facing, &point) && point_shows(&view, point)) return true;
        }
    }
    return false;
}

static bool is_centre_clear(const espy_look *look, double time)
{
    return is_clear_at(look, time, look->eye, look->centre);
}

bool espy_look_sees(const espy_look *look, double time, const espy_area *area, const espy_relative_pose *pose)
{
    if (espy_look_radius(look) == 0) return is_centre_clear(look, time);
    bool has_centre = espy_area_is_near(area, pose->facing, pose->offset, espy_area_reach(area, 0));
    return (has_centre && is_centre_clear(look, time)) ||
           espy_strips_show(look, time, area, pose->facing, ESPY_ALL_STRIPS);
}

float espy_look_exposure(const espy_look *look, espy_sort_strips_fn *sort_strips)
{
    if (espy_look_radius(look) == 0) return is_centre_clear(look, 1) ? 1.0F : 0.0F;
    body_view view; /* too large to clear */
    begin_view(&view, look, 1);
    espy_fan fan = espy_fan_over(&look->body, view.centre);
    if (fan.surrounds_eye) return 1;
    survey_view(&view);
    if (!view.survey.near_count && !view.survey.hidden) return 1;

    espy_sure_strips sure = {0, 0};
    if (espy_footprint_is_disc(&look->body) && open_strips(&view) && view.survey.near_count <= ESPY_MOST_NEAR_EDGES)
        sure = sort_strips(&view.survey, view.centre, look->body.radius);
    uint32_t shown = espy_count_bits(sure.shown);
    ESPY_EACH_BIT (strip, open_strips(&view) & ~sure.shown & ~sure.hidden) {
        espy_dvec point;
        espy_dvec ray = espy_ray_of_strip(&fan, (uint32_t)strip);
        /* Only rounding can make one of its own rays miss a body. */
        if (!espy_point_on_ray(&fan, ray, NULL, ray, &point)) point = view.centre;
        shown += point_shows(&view, point);
    }
    return (float)shown / ESPY_STRIPS;
}
