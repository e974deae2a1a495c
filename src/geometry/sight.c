#include "geometry/sight.h"

/* A product of two floats is exact in a double. Their sum is kept as parts that do not overlap (Shewchuk's
 * expansion), so the largest part has the sum's sign. */
double espy_orient_exactly(espy_vec2 a, espy_vec2 b, espy_vec2 c)
{
    double parts[] = {(double)a.x * b.y,  -(double)a.y * b.x, (double)b.x * c.y,
                      -(double)b.y * c.x, (double)c.x * a.y,  -(double)c.y * a.x};
    enum { PARTS = sizeof parts / sizeof *parts };
    for (int next = 1; next < PARTS; next++) {
        for (int i = 0; i < next; i++) {
            double sum = parts[next] + parts[i], share = sum - parts[next];
            parts[i] = (parts[next] - (sum - share)) + (parts[i] - share);
            parts[next] = sum;
        }
    }
    double total = 0;
    for (int i = 0; i < PARTS; i++) total += parts[i];
    return total;
}

/* A polygon is convex if it turns one way only, and only once round: then it goes out and comes back just once. The
 * walk takes two laps, so that it meets every corner with the two points before it, and counts in the second. */
espy_solid espy_polygon_solid(const espy_vec2 *points, size_t count)
{
    espy_vec2 before = espy_flush_point(points[0]), corner = before;
    bool turns_left = false, turns_right = false;
    size_t reversals = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        espy_vec2 after = espy_flush_point(points[i < count ? i : i - count]);
        if (espy_same(after, corner)) continue;
        double turn = espy_orient(before, corner, after);
        turns_left |= turn > 0;
        turns_right |= turn < 0;
        reversals += i >= count && espy_compare_points(before, corner) != espy_compare_points(corner, after);
        before = corner;
        corner = after;
    }
    if (turns_left == turns_right || reversals != 2) return (espy_solid){ESPY_SOLID_NONE, 0};
    return (espy_solid){ESPY_SOLID_CONVEX, turns_left ? 1 : -1};
}

bool espy_find_edge_signs(espy_edge edge, espy_vec2 from, espy_vec2 to, espy_edge_signs *signs)
{
    double first = espy_orient(from, to, edge.from), second = espy_orient(from, to, edge.to);
    if (first * second > 0) return false;
    *signs =
        (espy_edge_signs){.ends = {espy_sign(first), espy_sign(second)},
                          .centres = {espy_side_of(edge.from, edge.to, from), espy_side_of(edge.from, edge.to, to)}};
    if (first != 0 && second != 0) return true;
    signs->places[0] = espy_compare_points(edge.from, from) + espy_compare_points(edge.from, to);
    signs->places[1] = espy_compare_points(edge.to, from) + espy_compare_points(edge.to, to);
    signs->heading = espy_compare_points(edge.to, edge.from) * espy_compare_points(to, from);
    return true;
}

static unsigned touch_from_side(int side) { return side > 0 ? ESPY_TOUCH_LEFT : ESPY_TOUCH_RIGHT; }

/* A convex polygon may be a room as well as a crate. A line that passes an end of the edge is outside it. */
static unsigned touches_along(const espy_edge_signs *signs, espy_solid solid)
{
    int both_places = signs->places[0] * signs->places[1]; /* above 0 if it is wholly past one centre */
    if (!signs->heading || both_places > 0) return 0;
    bool has_solid_side = solid.kind == ESPY_SOLID_TILE || (solid.kind == ESPY_SOLID_CONVEX && both_places == 0);
    return has_solid_side ? touch_from_side(solid.side * signs->heading) : ESPY_TOUCH_ALONG;
}

unsigned espy_touches_of(const espy_edge_signs *signs, espy_solid solid)
{
    const int *ends = signs->ends, *centres = signs->centres;
    if (ends[0] * ends[1] > 0) return 0;
    if (!ends[0] && !ends[1]) return touches_along(signs, solid);

    /* One centre is on a tile's face, and the other is behind that face. */
    bool leaves_behind = solid.kind == ESPY_SOLID_TILE && centres[0] + centres[1] == solid.side;
    if (ends[0] && ends[1]) return centres[0] * centres[1] < 0 || leaves_behind ? ESPY_TOUCH_ACROSS : 0;

    int end = ends[0] != 0; /* the one that is in line with the centres */
    if (signs->places[end] == 0) return touch_from_side(ends[!end]);
    if (!leaves_behind) return 0;
    return end ? ESPY_TOUCH_BEHIND_TO : ESPY_TOUCH_BEHIND_FROM;
}
