/* When part of a body first shows, during a step.
 *
 * What shows is bounded by the shadows of corners, by the shape's edges and by walls that cut the body. The span is
 * halved until each part is covered or calm, and a calm part is cut into slices:
 *
 *     covered   walls surely leave no unbroken quarter of the width open, so nothing need be found
 *     calm      no shadow moves across the body by more than a 16th of its width
 *     slice     nor any other bound by more than an eighth
 *
 * A quarter that shows within a slice is still an eighth at the nearer of its ends, so eight bearings there find
 * it. Bisection then finds the moment. A corner crosses the body in 16 calm parts, and takes a few halvings to find. So
 * the work follows the corners that are passed, and not the distance. */
#include "geometry/angle.h"
#include "sight/survey.h"

/* The shape and the body may move without end while the same corner hides it, so their motion is followed less deep. */
enum { BODY_DEPTH = 5, SHADOW_DEPTH = 24, LEAST_BISECTIONS = 4, MOST_BISECTIONS = 40 };

#define EVERY_EIGHTH_STRIP 0x0808080808080808U
#define MIDDLE_STRIPS ((uint64_t)3 << (ESPY_STRIPS / 2 - 1))

typedef struct glimpse_search {
    const espy_look *look;
    const espy_area *area;
    espy_dvec facings[2];
    double speed;      /* at most how far the body moves in the step, against the shape or the still walls */
    double half_width; /* of the body, from any side */
    double looked;     /* the last time at which nothing was found */
    bool is_unseen_at_end;
    bool may_show_centre;
} glimpse_search;

static bool shows_at(const glimpse_search *search, double time)
{
    espy_dvec facing = espy_facing_during_turn(search->facings[0], search->facings[1], time);
    return espy_strips_show(search->look, time, search->area, facing, EVERY_EIGHTH_STRIP);
}

/* For a span that shows as it ends. */
static double moment_of_showing(const glimpse_search *search, espy_time_span span, double speed)
{
    for (int i = 0; i < MOST_BISECTIONS; i++) {
        if (i >= LEAST_BISECTIONS && speed * (span.end - span.begin) <= search->half_width / 64) break;
        double middle = (span.begin + span.end) / 2;
        if (shows_at(search, middle))
            span.end = middle;
        else
            span.begin = middle;
    }
    return span.end;
}

static bool has_run_of_bits(uint64_t bits, uint32_t length)
{
    for (uint32_t found = 1; found < length; found *= 2) bits &= bits >> espy_least(found, length - found);
    return bits != 0;
}

/* Spares the times at which nothing is known to show. */
static bool newly_shows_at(glimpse_search *search, double time)
{
    if (time == search->looked || (time == 1 && search->is_unseen_at_end)) return false;
    search->looked = time;
    return shows_at(search, time);
}

/* For a part whose shadows are calm. Looks at the ends of as many slices of it as the other bounds need. */
static double search_slices(glimpse_search *search, espy_time_span part, int depth, double calm, double wall_travel)
{
    double length = part.end - part.begin;
    double speed = search->speed + (wall_travel > 0 ? wall_travel / length : 0);
    uint32_t count = 1;
    while (count < (uint32_t)1 << BODY_DEPTH >> depth && speed * length > 2 * calm * count) count *= 2;
    espy_time_span slice = {.end = part.begin};
    for (uint32_t i = 1; i <= count; i++) {
        slice = (espy_time_span){slice.end, i == count ? part.end : part.begin + length * i / count};
        if (newly_shows_at(search, slice.end)) return moment_of_showing(search, slice, speed);
    }
    return ESPY_NEVER;
}

static bool is_covered(const glimpse_search *search, const espy_survey *survey)
{
    double quarter = ESPY_STRIPS / 4.0 * search->half_width / espy_look_radius(search->look);
    return !has_run_of_bits(~survey->hidden, (uint32_t)quarter);
}

static double search_parts(glimpse_search *search, espy_time_span span)
{
    /* The parts are taken in order. This one is the `index`th of those at its depth. */
    uint32_t index = 0;
    int depth = 0;
    while (index >> depth == 0) {
        double length = (span.end - span.begin) / (1U << depth);
        bool is_last = (index + 1) >> depth;
        espy_time_span part = {span.begin + index * length, is_last ? span.end : span.begin + (index + 1) * length};
        espy_survey survey;
        espy_survey_walls(search->look, part, &survey);
        bool is_open = !is_covered(search, &survey);
        if (is_open && newly_shows_at(search, part.begin)) return part.begin;
        double calm = espy_max(search->half_width / 8, survey.blur);
        if (is_open && depth < SHADOW_DEPTH && survey.shadow_travel > calm) {
            index *= 2;
            depth++;
            continue;
        }
        search->may_show_centre |= (~survey.hidden & MIDDLE_STRIPS) != 0;
        double time = is_open ? search_slices(search, part, depth, calm, survey.wall_travel) : ESPY_NEVER;
        if (time != ESPY_NEVER) return time;
        for (index++; depth > 0 && index % 2 == 0; index /= 2) depth--;
    }
    return ESPY_NEVER;
}

/* An outline's area is at most its least width times its length, which is at most twice its extent. A body that is
 * thinner than an eighth of its length is taken to be that thick. */
static double least_half_width(const espy_look *look)
{
    const espy_footprint *body = &look->body;
    if (body->extent == 0) return body->radius;
    double twice_area = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        espy_segment edge = espy_footprint_edge(body, i);
        twice_area += espy_cross(edge.from, edge.to);
    }
    return espy_max(twice_area / (8 * body->extent) + body->radius, espy_look_radius(look) / 8);
}

/* A turn moves the shape's edges across the body by the body's distance, or by their own length if that is less. */
static double speed_of_bounds(const espy_look *look, const espy_area *area, double turn)
{
    espy_dvec from = espy_ground_offset(look->eye.from, look->centre.from, look->y_scale);
    espy_dvec to = espy_ground_offset(look->eye.to, look->centre.to, look->y_scale);
    double farthest = sqrt(espy_max(espy_dot(from, from), espy_dot(to, to))) + espy_look_radius(look);
    double against_shape = espy_length(espy_sub(to, from)) + turn * espy_min(farthest, area->sector.range);
    double against_walls = espy_length(espy_ground_offset(look->centre.from, look->centre.to, look->y_scale));
    return espy_max(against_shape, against_walls);
}

espy_glimpse espy_look_first_glimpse(const espy_look *look, const espy_area *area, espy_dvec first_facing,
                                     espy_dvec last_facing, espy_time_span span, bool is_unseen_at_end)
{
    if (espy_look_radius(look) == 0)
        return (espy_glimpse){espy_blockers_first_clear(look->viewer, look->eye, look->centre, span.begin, span.end),
                              false};

    glimpse_search search = {.look = look,
                             .area = area,
                             .facings = {first_facing, last_facing},
                             .speed = speed_of_bounds(look, area, espy_turn_bound(first_facing, last_facing)),
                             .half_width = least_half_width(look),
                             .looked = 0,
                             .is_unseen_at_end = is_unseen_at_end};
    double time = search_parts(&search, span);
    return (espy_glimpse){time, search.may_show_centre && time > span.begin};
}
