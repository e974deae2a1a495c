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

/* Along x, and then along y. For points on one line, that is their order on it. */
static int compare_points(espy_vec2 a, espy_vec2 b)
{
    return a.x != b.x ? espy_sign((double)a.x - b.x) : espy_sign((double)a.y - b.y);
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
        reversals += i >= count && compare_points(before, corner) != compare_points(corner, after);
        before = corner;
        corner = after;
    }
    if (turns_left == turns_right || reversals != 2) return (espy_solid){ESPY_SOLID_NONE, 0};
    return (espy_solid){ESPY_SOLID_CONVEX, turns_left ? 1 : -1};
}

bool espy_edge_overlaps(espy_edge edge, espy_dvec from, espy_dvec to)
{
    bool by_x = fabs(to.x - from.x) >= fabs(to.y - from.y);
    double low = by_x ? espy_min(from.x, to.x) : espy_min(from.y, to.y);
    double high = by_x ? espy_max(from.x, to.x) : espy_max(from.y, to.y);
    espy_box box = espy_box_around(edge.from, edge.to);
    return low < high && (by_x ? box.max.x : box.max.y) > low && (by_x ? box.min.x : box.min.y) < high;
}

bool espy_edge_blocks(espy_edge edge, espy_vec2 from, espy_vec2 to)
{
    double first_end = espy_orient(from, to, edge.from), second_end = espy_orient(from, to, edge.to);
    if (first_end * second_end > 0) return false;
    if (first_end == 0 && second_end == 0) return espy_edge_overlaps(edge, espy_widen(from), espy_widen(to));
    return espy_orient(edge.from, edge.to, from) * espy_orient(edge.from, edge.to, to) < 0;
}

double espy_edge_meets(espy_edge edge, espy_vec2 from, espy_vec2 to, espy_dvec *normal)
{
    double before = espy_orient(edge.from, edge.to, from), after = espy_orient(edge.from, edge.to, to);
    if (before != 0) {
        espy_dvec along = espy_between(edge.from, edge.to);
        *normal = espy_normalise(before > 0 ? (espy_dvec){0 - along.y, along.x} : (espy_dvec){along.y, 0 - along.x});
        return before / (before - after);
    }
    /* Edge-on, the line meets the nearer end. */
    espy_dvec line = espy_between(from, to);
    double nearer =
        espy_min(espy_dot(espy_between(from, edge.from), line), espy_dot(espy_between(from, edge.to), line));
    *normal = espy_normalise(espy_between(to, from));
    return espy_max(nearer, 0) / espy_dot(line, line);
}
