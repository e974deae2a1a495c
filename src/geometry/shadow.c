/* The signs of espy_edge_signs, followed through a step.
 *
 * The side of the edge that a centre is on is linear in time, and so is a centre's place along an axis. The side of the
 * line that an end of the edge is on is quadratic. Each sign is read from its polynomial's roots, never from its value.
 *
 * Invariant: all that is known of an end of an edge is computed from that point and the two paths alone. So edges that
 * share an end get the same roots for it, and no rounding can open a gap at a joint. Roots that are equal for another
 * reason, as when the line lies along a row of tiles for an instant, may differ by a few roundings. They are taken as
 * one, by ESPY_SAME_INSTANT. */
#include "geometry/shadow.h"

#include "geometry/span.h"

/* A polynomial's sign for ever after its roots, or 0 if it is 0 throughout. Missing roots are far in the past. */
typedef struct sign_history {
    int last;
    double roots[2];
} sign_history;

/* The signs at one instant and just after it, and the first later time at which one of them changes. */
typedef struct sign_reading {
    double time, next_change;
    espy_edge_signs now, after;
} sign_reading;

static sign_history linear_history(double from, double to)
{
    if (from == to) return (sign_history){espy_sign(from), {-HUGE_VAL, -HUGE_VAL}};
    return (sign_history){espy_sign(to - from), {from / (from - to), -HUGE_VAL}};
}

/* Of cross(eye - end, target - end), which is from + slope * t + curve * t^2. */
static sign_history end_history(espy_vec2 end, espy_path eye, espy_path target)
{
    espy_dvec eye_move = espy_between(eye.from, eye.to), target_move = espy_between(target.from, target.to);
    double from = espy_orient(end, eye.from, target.from), to = espy_orient(end, eye.to, target.to);
    double curve = espy_cross(eye_move, target_move);
    if (curve == 0) return linear_history(from, to);
    if (to == 0) return (sign_history){espy_sign(curve), {1, from / curve}};

    double slope = to - from - curve, discriminant = slope * slope - 4 * curve * from;
    if (discriminant < 0) return (sign_history){espy_sign(curve), {-HUGE_VAL, -HUGE_VAL}};
    double stable = -(slope + (slope < 0 ? -sqrt(discriminant) : sqrt(discriminant))) / 2;
    return (sign_history){espy_sign(curve), {stable / curve, stable == 0 ? 0 : from / stable}};
}

static double coordinate_on_axis(espy_vec2 point, bool by_y) { return by_y ? point.y : point.x; }

/* Of one coordinate of `ahead` less that of `behind`. */
static sign_history lead_history(espy_path ahead, espy_path behind, bool by_y)
{
    return linear_history(coordinate_on_axis(ahead.from, by_y) - coordinate_on_axis(behind.from, by_y),
                          coordinate_on_axis(ahead.to, by_y) - coordinate_on_axis(behind.to, by_y));
}

/* Adds a history's signs, now and just after, to two totals. */
static void add_signs(sign_reading *reading, sign_history history, int *now, int *after)
{
    int sign = history.last;
    bool is_at_root = false;
    for (int i = 0; i < 2; i++) {
        double root = history.roots[i];
        if (fabs(root - reading->time) <= ESPY_SAME_INSTANT * reading->time) {
            is_at_root = true;
        } else if (root > reading->time) {
            sign = -sign;
            reading->next_change = espy_min(reading->next_change, root);
        }
    }
    *now += is_at_root ? 0 : sign;
    *after += sign;
}

/* Reads `places` and `heading` on the axis that the line is longer on. If the centres meet just now, either axis on
 * which they then part will do. */
static void read_places(sign_reading *reading, espy_edge edge, espy_path eye, espy_path target)
{
    espy_dvec first = espy_between(eye.from, target.from), last = espy_between(eye.to, target.to);
    espy_dvec line = espy_add(first, espy_scale(espy_sub(last, first), reading->time));
    bool by_y = fabs(line.y) > fabs(line.x) || (first.x == 0 && last.x == 0);

    espy_edge_signs *now = &reading->now, *after = &reading->after;
    for (int end = 0; end < 2; end++) {
        espy_vec2 point = end ? edge.to : edge.from;
        espy_path still = {point, point};
        add_signs(reading, lead_history(still, eye, by_y), &now->places[end], &after->places[end]);
        add_signs(reading, lead_history(still, target, by_y), &now->places[end], &after->places[end]);
    }
    add_signs(reading, lead_history(target, eye, by_y), &now->heading, &after->heading);
    int edge_heading = espy_sign(coordinate_on_axis(edge.to, by_y) - coordinate_on_axis(edge.from, by_y));
    now->heading *= edge_heading;
    after->heading *= edge_heading;
}

espy_shadow espy_shadow_at(espy_edge edge, espy_solid solid, espy_path eye, espy_path target, double time)
{
    double eye_from = espy_orient(edge.from, edge.to, eye.from), eye_to = espy_orient(edge.from, edge.to, eye.to);
    double from = espy_orient(edge.from, edge.to, target.from), to = espy_orient(edge.from, edge.to, target.to);
    if (eye_from * from > 0 && eye_to * to > 0 && from * to > 0) return (espy_shadow){0, 0, ESPY_NEVER};

    sign_reading reading = {.time = time, .next_change = ESPY_NEVER};
    espy_edge_signs *now = &reading.now, *after = &reading.after;
    add_signs(&reading, end_history(edge.from, eye, target), &now->ends[0], &after->ends[0]);
    add_signs(&reading, end_history(edge.to, eye, target), &now->ends[1], &after->ends[1]);
    if (now->ends[0] * now->ends[1] > 0) return (espy_shadow){0, 0, reading.next_change};

    add_signs(&reading, linear_history(eye_from, eye_to), &now->centres[0], &after->centres[0]);
    add_signs(&reading, linear_history(from, to), &now->centres[1], &after->centres[1]);
    if (!now->ends[0] || !now->ends[1]) read_places(&reading, edge, eye, target);
    return (espy_shadow){espy_touches_of(now, solid), espy_touches_of(after, solid), reading.next_change};
}
