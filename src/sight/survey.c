/* A bearing is measured by how far its ray passes from the body's centre C, so the body's run from -r to r. With the
 * eye at the origin, a corner V is at the bearing cross(C, V) / |V|.
 *
 *                    B
 *                    |   . - .
 *     eye . . . . . .|. (  C  )
 *                    |   ` - '
 *                    A
 *
 * An edge AB hides the strips between the bearings of its ends if the body is wholly behind it. If it is across the
 * line to the centre, that need not be: a part that pokes through is parted from the centre.
 *
 * Everything moves straight, so each product of two offsets is a quadratic in time, and stays between the three control
 * values of that curve. A strip at a joint is hidden by neither edge alone, but mostly is by the far side of the wall.
 *
 * Invariant: `hidden` and the two travels depend only on edges that are well inside the probe, and not on their order.
 */
#include "sight/survey.h"

/* An offset from the eye, on the ground, at the two ends of the span. */
typedef struct moving_offset {
    espy_dvec from, to;
} moving_offset;

typedef struct value_range {
    double low, high;
} value_range;

typedef struct wall_survey {
    const espy_look *look;
    espy_survey *found;
    espy_dvec eyes[2];
    espy_dvec first_centre; /* in the world */
    moving_offset centre;
    double radius;
    double farthest;     /* that the centre gets from the eye */
    double bearing_blur; /* by which rounding may move a point's bearing */
    double reach;        /* how near the first line to the centre, in the world, a corner must come to matter */
} wall_survey;

static value_range range_of_curve(double start, double middle, double end)
{
    return (value_range){espy_min(espy_min(start, end), middle), espy_max(espy_max(start, end), middle)};
}

static value_range cross_range(moving_offset a, moving_offset b)
{
    double middle = (espy_cross(a.from, b.to) + espy_cross(a.to, b.from)) / 2;
    return range_of_curve(espy_cross(a.from, b.from), middle, espy_cross(a.to, b.to));
}

static value_range dot_range(moving_offset a, moving_offset b)
{
    double middle = (espy_dot(a.from, b.to) + espy_dot(a.to, b.from)) / 2;
    return range_of_curve(espy_dot(a.from, b.from), middle, espy_dot(a.to, b.to));
}

static moving_offset offset_between(moving_offset tail, moving_offset head)
{
    return (moving_offset){espy_sub(head.from, tail.from), espy_sub(head.to, tail.to)};
}

static moving_offset offset_of_corner(const wall_survey *survey, espy_path corner)
{
    return (moving_offset){espy_seen_from(survey->look, survey->eyes[0], espy_widen(corner.from)),
                           espy_seen_from(survey->look, survey->eyes[1], espy_widen(corner.to))};
}

/* A corner that is behind the eye, or may be at it, is beyond every bearing on its side. */
static value_range bearing_range(const wall_survey *survey, moving_offset corner, double blur)
{
    value_range sides = cross_range(survey->centre, corner);
    double slack = blur * (fabs(survey->centre.to.x) + fabs(survey->centre.to.y));
    sides = (value_range){sides.low - slack, sides.high + slack};
    if (dot_range(survey->centre, corner).high < 0)
        return (value_range){sides.low > 0 ? HUGE_VAL : -HUGE_VAL, sides.high < 0 ? -HUGE_VAL : HUGE_VAL};
    value_range squares = dot_range(corner, corner);
    double nearest = sqrt(espy_max(squares.low, 1e-60));
    double farthest = sqrt(espy_max(squares.high, 1e-60));
    return (value_range){sides.low / (sides.low < 0 ? nearest : farthest),
                         sides.high / (sides.high > 0 ? nearest : farthest)};
}

static uint64_t strips_between(const wall_survey *survey, double low, double high)
{
    if (survey->bearing_blur == HUGE_VAL) return 0;
    double per_length = ESPY_STRIPS / (2 * survey->radius);
    double first = (low + survey->bearing_blur + survey->radius) * per_length;
    double last = (high - survey->bearing_blur + survey->radius) * per_length;
    return espy_strips_below(last) & ~espy_strips_below(first + 1);
}

static bool comes_near_line(const wall_survey *survey, espy_path corner)
{
    espy_dvec line = {survey->centre.from.x, survey->centre.from.y / survey->look->y_scale};
    double length = espy_length(line);
    espy_dvec axis = length > 0 ? espy_scale(line, 1 / length) : (espy_dvec){1, 0};
    espy_dvec from = espy_along(axis, espy_sub(espy_widen(corner.from), survey->eyes[0]));
    espy_dvec to = espy_along(axis, espy_sub(espy_widen(corner.to), survey->eyes[0]));
    return !espy_span_is_empty(espy_span_overlap(espy_span_within(from.x, to.x, -survey->reach, length + survey->reach),
                                                 espy_span_within(from.y, to.y, -survey->reach, survey->reach)));
}

static void note_shadow_of_corner(wall_survey *survey, espy_path corner, moving_offset offset)
{
    value_range bearings = bearing_range(survey, offset, 0);
    bool is_on_body = bearings.low <= survey->radius && bearings.high >= -survey->radius;
    if (!is_on_body || bearings.high - bearings.low <= survey->found->shadow_travel) return;
    if (dot_range(survey->centre, offset).high >= 0 && comes_near_line(survey, corner))
        survey->found->shadow_travel = bearings.high - bearings.low;
}

static bool is_within_reach(const wall_survey *survey, espy_box box, espy_dvec point)
{
    return espy_max(espy_max(box.min.x - point.x, point.x - box.max.x),
                    espy_max(box.min.y - point.y, point.y - box.max.y)) <= survey->reach;
}

/* A wall that crosses the eye or the body changes what shows, with no corner's shadow to tell of it. */
static void note_moving_edge(wall_survey *survey, const espy_blocker *blocker, const moving_offset *ends)
{
    espy_box way = espy_swept_box(blocker->start, blocker->edge);
    if (!is_within_reach(survey, way, survey->eyes[0]) && !is_within_reach(survey, way, survey->first_centre)) return;
    for (const moving_offset *end = ends; end < ends + 2; end++)
        survey->found->wall_travel = espy_max(survey->found->wall_travel, espy_length(espy_sub(end->to, end->from)));
}

static double farthest_coordinates(const espy_look *look, espy_dvec a, espy_dvec b)
{
    return espy_max(fabs(a.x), fabs(b.x)) + espy_max(fabs(a.y), fabs(b.y)) * look->y_scale;
}

static double farthest_on_path(const espy_look *look, espy_path path)
{
    return farthest_coordinates(look, espy_widen(path.from), espy_widen(path.to));
}

/* Where a moving wall is between two steps is rounded to floats. */
static double blur_of_corner(const wall_survey *survey, espy_path corner)
{
    return espy_same(corner.from, corner.to) ? 0 : 2.4e-7 * farthest_on_path(survey->look, corner);
}

/* For an eye in or near the body. An edge between it and the centre then cuts right across a disc that holds both. */
static bool ends_far_from_centre(const wall_survey *survey, const moving_offset *ends, double blur)
{
    double radius = espy_max(survey->radius, survey->farthest) + 2 * blur;
    moving_offset first = offset_between(survey->centre, ends[0]);
    moving_offset second = offset_between(survey->centre, ends[1]);
    return espy_min(dot_range(first, first).low, dot_range(second, second).low) > radius * radius;
}

static bool survey_edge(void *context, const espy_blocker *blocker)
{
    wall_survey *survey = context;
    espy_survey *found = survey->found;
    espy_path corners[2] = {{blocker->start.from, blocker->edge.from}, {blocker->start.to, blocker->edge.to}};
    moving_offset ends[2] = {offset_of_corner(survey, corners[0]), offset_of_corner(survey, corners[1])};
    double corner_blur = blur_of_corner(survey, corners[0]) + blur_of_corner(survey, corners[1]);
    double blur = found->blur + corner_blur;

    /* The distances of the eye and the centre from the edge's line, times its length, with the eye's side above 0. */
    moving_offset edge = offset_between(ends[0], ends[1]);
    value_range eye_side = cross_range(ends[0], ends[1]);
    value_range centre_side = cross_range(edge, offset_between(ends[0], survey->centre));
    int first = eye_side.high < 0;
    if (first) {
        eye_side = (value_range){-eye_side.high, -eye_side.low};
        centre_side = (value_range){-centre_side.high, -centre_side.low};
    }
    double length = sqrt(dot_range(edge, edge).high);
    bool faces_eye = eye_side.low > blur * length;
    double clear_of_body = (survey->radius + 2 * blur) * length;
    if (faces_eye && centre_side.low > clear_of_body) return true;

    value_range low = bearing_range(survey, ends[first], corner_blur);
    value_range high = bearing_range(survey, ends[!first], corner_blur);
    double beside = survey->radius + survey->bearing_blur;
    value_range spanned = {espy_min(low.low, high.low), espy_max(low.high, high.high)};
    if (spanned.low > beside || spanned.high < -beside) return true;
    bool is_in_front = faces_eye && centre_side.high < -clear_of_body;

    if (faces_eye && centre_side.high < -blur * length) {
        bool hides_centre = low.high < -blur && high.low > blur;
        if (hides_centre || is_in_front) found->hidden |= strips_between(survey, low.high, high.low);
        if (hides_centre && ends_far_from_centre(survey, ends, blur)) found->hidden = ESPY_ALL_STRIPS;
        if (found->hidden == ESPY_ALL_STRIPS) return false;
    }
    if (found->near_count < ESPY_MOST_NEAR_EDGES)
        found->near[found->near_count] = (espy_near_edge){ends[0].to, ends[1].to, blur};
    found->near_count++;
    for (int end = 0; end < 2 && survey->reach > 0; end++) note_shadow_of_corner(survey, corners[end], ends[end]);
    if (corner_blur > 0 && survey->reach > 0) note_moving_edge(survey, blocker, ends);
    return true;
}

void espy_survey_walls(const espy_look *look, espy_time_span span, espy_survey *survey)
{
    espy_dvec centres[2] = {espy_place_on_path(look->centre, span.begin), espy_place_on_path(look->centre, span.end)};
    wall_survey walls = {.look = look,
                         .found = survey,
                         .eyes = {espy_place_on_path(look->eye, span.begin), espy_place_on_path(look->eye, span.end)},
                         .first_centre = centres[0],
                         .radius = espy_look_radius(look)};
    walls.centre = (moving_offset){espy_seen_from(look, walls.eyes[0], centres[0]),
                                   espy_seen_from(look, walls.eyes[1], centres[1])};
    survey->hidden = 0;
    survey->shadow_travel = 0;
    survey->wall_travel = 0;
    survey->near_count = 0;
    survey->blur = 4e-7 * (farthest_coordinates(look, centres[0], centres[1]) + 2 * walls.radius) +
                   1e-12 * (farthest_on_path(look, look->eye) + farthest_on_path(look, look->centre));

    /* A point's bearing moves the more, the nearer it is to the eye. From inside the body, bearings say nothing. */
    value_range squares = dot_range(walls.centre, walls.centre);
    walls.farthest = sqrt(squares.high);
    double distance = sqrt(espy_max(squares.low, 0));
    double gap = distance - walls.radius - survey->blur;
    walls.bearing_blur = gap > 0 ? survey->blur * distance / gap : HUGE_VAL;

    double travel =
        espy_max(espy_length(espy_sub(centres[1], centres[0])), espy_length(espy_sub(walls.eyes[1], walls.eyes[0])));
    double reach = (walls.radius + survey->blur) * espy_max(1, 1 / look->y_scale) + travel;
    bool is_instant = span.begin == span.end;
    walls.reach = is_instant ? 0 : reach;
    /* The corners of comes_near_line's rectangle are 1.42 reaches from the line. */
    espy_probe probe = espy_probe_along(walls.eyes[0], centres[0], (is_instant ? 1.01 : 1.5) * reach);
    espy_viewer viewer = espy_viewer_during(look->viewer, span.begin, span.end);
    espy_blockers_visit(&viewer, &probe, survey_edge, &walls);
}
