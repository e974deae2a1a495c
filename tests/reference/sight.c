#include "sight.h"

#include "../game/require.h"

#include <stdlib.h>

/* Two centres and one edge, measured from where the first centre starts. */
typedef struct layout {
    path a, b;
    point p, q;
    double size;
    double blur;
    bool on_grid; /* so small and coarse that a product which is nearly zero is exactly zero */
} layout;

/* The area by which rounding may blur sight when both centres move. It matters only on two very long paths. */
static double blur_of(path a, path b) { return 1e-15 * norm(velocity(a)) * norm(velocity(b)); }

static layout layout_of(path a, path b, model_edge edge)
{
    path origin = {a.from, a.from};
    layout l = {.a = relative_to(a, origin),
                .b = relative_to(b, origin),
                .p = minus(widen(edge.from), a.from),
                .q = minus(widen(edge.to), a.from),
                .on_grid = true};
    double all[] = {l.a.to.x, l.a.to.y, l.b.from.x, l.b.from.y, l.b.to.x, l.b.to.y, l.p.x, l.p.y, l.q.x, l.q.y};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        double size = fabs(all[i]);
        if (size > l.size) l.size = size;
        l.on_grid = l.on_grid && size <= 64 && 4 * size == (int)(4 * size);
    }
    l.blur = blur_of(a, b);
    return l;
}

/* Of a dot or cross product of u and v. Off the grid, 0 means too close to call. */
static int sign_of(const layout *l, double product, point u, point v)
{
    double noise = (l->on_grid ? 1e-14 : 1e-11) * l->size * (fabs(u.x) + fabs(u.y) + fabs(v.x) + fabs(v.y));
    noise += l->blur;
    return (product > noise) - (product < -noise);
}

static int side(const layout *l, point from, point to, point p)
{
    point u = minus(to, from), v = minus(p, from);
    return sign_of(l, cross(u, v), u, v);
}

static int ahead(const layout *l, point from, point to, point p)
{
    point u = minus(to, from), v = minus(p, from);
    return sign_of(l, dot(u, v), u, v);
}

/* What one edge does to the line at one time. */
typedef struct touching {
    bool left, right, along;
    bool unsure;     /* it is too close to call, so it may do anything */
    int likely_side; /* not 0 if only its end `tip` is too close to call: the side of its other end */
    espy_vec2 tip;
} touching;

static touching touching_from(int side) { return (touching){.left = side > 0, .right = side < 0}; }

static bool is_between(const layout *l, point a, point b, point p)
{
    return ahead(l, a, b, p) > 0 && ahead(l, b, a, p) > 0;
}

static touching touching_along(const layout *l, const model_edge *edge, point a, point b)
{
    bool past_a = ahead(l, a, b, l->p) > 0 || ahead(l, a, b, l->q) > 0;
    bool before_b = ahead(l, b, a, l->p) > 0 || ahead(l, b, a, l->q) > 0;
    if (!past_a || !before_b) return (touching){0};
    double inside = cross(minus(b, a), edge->inward);
    bool passes_an_end = is_between(l, a, b, l->p) || is_between(l, a, b, l->q);
    if (inside != 0 && (is_tile_face(edge) || passes_an_end)) return touching_from(inside > 0 ? 1 : -1);
    return (touching){.along = true};
}

static touching touching_at(path first, path second, const model_edge *edge, double t)
{
    static const touching across = {.left = true, .right = true};
    layout l = layout_of(first, second, *edge);
    point a = along(l.a, t), b = along(l.b, t);
    int p_side = side(&l, a, b, l.p), q_side = side(&l, a, b, l.q);
    int a_side = side(&l, l.p, l.q, a), b_side = side(&l, l.p, l.q, b);
    if (p_side * q_side > 0 || a_side * b_side > 0) return (touching){0};
    if (p_side * q_side < 0 && a_side * b_side < 0) return across;
    if (!l.on_grid)
        return (touching){.unsure = true,
                          .likely_side = a_side * b_side < 0 ? p_side + q_side : 0,
                          .tip = p_side ? edge->to : edge->from};
    if (norm(minus(b, a)) < 1e-12) return (touching){0};
    if (!p_side && !q_side) return touching_along(&l, edge, a, b);
    if (a_side && b_side) return touching_from(p_side + q_side);

    point on_edge = along(a_side ? second : first, t), other = along(a_side ? first : second, t);
    return is_tile_face(edge) && leaves_into_tiles(edge->wall, on_edge, minus(other, on_edge)) ? across : (touching){0};
}

static bool crosses_at(path a, path b, const model_edge *edge, double t)
{
    touching touch = touching_at(a, b, edge, t);
    return touch.left && touch.right;
}

verdict edge_meets(espy_vec2 from, espy_vec2 to, const model_edge *edge)
{
    layout l = layout_of(resting_at(from), resting_at(to), *edge);
    point a = l.a.from, b = l.b.from;
    int p_side = side(&l, a, b, l.p), q_side = side(&l, a, b, l.q);
    int a_side = side(&l, l.p, l.q, a), b_side = side(&l, l.p, l.q, b);
    if (p_side * q_side > 0 || a_side * b_side > 0) return NO;
    if (p_side * q_side < 0 && a_side * b_side < 0) return YES;
    if (ahead(&l, a, b, l.p) < 0 && ahead(&l, a, b, l.q) < 0) return NO;
    if (ahead(&l, b, a, l.p) < 0 && ahead(&l, b, a, l.q) < 0) return NO;
    if (ahead(&l, l.p, l.q, a) < 0 && ahead(&l, l.p, l.q, b) < 0) return NO;
    if (ahead(&l, l.q, l.p, a) < 0 && ahead(&l, l.q, l.p, b) < 0) return NO;
    return l.on_grid ? YES : MAYBE;
}

static bool all_below(double a, double b, double c, double d, double p, double q, double gap)
{
    double limit = (p < q ? p : q) - gap;
    return a < limit && b < limit && c < limit && d < limit;
}

/* Is the edge more than `gap` to one side of all four ends of the two paths? */
static bool out_of_the_way(path a, path b, model_edge e, double gap)
{
    return all_below(a.from.x, a.to.x, b.from.x, b.to.x, e.from.x, e.to.x, gap) ||
           all_below(a.from.y, a.to.y, b.from.y, b.to.y, e.from.y, e.to.y, gap) ||
           all_below(-a.from.x, -a.to.x, -b.from.x, -b.to.x, -e.from.x, -e.to.x, gap) ||
           all_below(-a.from.y, -a.to.y, -b.from.y, -b.to.y, -e.from.y, -e.to.y, gap);
}

/* Does another edge go from the same tip to the other side? Then the line is blocked wherever the tip really is. */
static bool is_tight_joint(path a, path b, const model_edge *edges, size_t edge_count, double t, touching touch)
{
    for (size_t i = 0; i < edge_count; i++) {
        touching other = touching_at(a, b, &edges[i], t);
        if (other.likely_side == -touch.likely_side && other.tip.x == touch.tip.x && other.tip.y == touch.tip.y)
            return true;
    }
    return false;
}

verdict clear_at(path a, path b, const model_edge *edges, size_t edge_count, double t)
{
    touching all = {0};
    double gap = sqrt(blur_of(a, b));
    for (size_t i = 0; i < edge_count; i++) {
        if (out_of_the_way(a, b, edges[i], gap)) continue;
        touching touch = touching_at(a, b, &edges[i], t);
        all.left |= touch.left;
        all.right |= touch.right;
        all.along |= touch.along;
        all.unsure |= touch.unsure;
        if ((all.left && all.right) || (all.along && (all.left || all.right))) return NO;
        if (touch.likely_side && is_tight_joint(a, b, edges, i, t, touch)) return NO;
    }
    return all.unsure ? MAYBE : YES;
}

/* Moments are the times at which sight may change. */
enum { MOMENTS_PER_EDGE = 10 };

static void note(double **end, double time)
{
    if (time > 0 && time < 1) *(*end)++ = time;
}

static void note_closest_to_zero(double **end, path p)
{
    note(end, -dot(p.from, velocity(p)) / dot(velocity(p), velocity(p)));
}

static void note_centre(double **end, path centre, point p, point q)
{
    point edge = minus(q, p);
    note(end, cross(edge, minus(p, centre.from)) / cross(edge, velocity(centre)));
    note_closest_to_zero(end, relative_to(centre, (path){p, p}));
    note_closest_to_zero(end, relative_to(centre, (path){q, q}));
}

static void note_line_through(double **end, path a, path b, point p)
{
    point u = minus(a.from, p), v = minus(b.from, p);
    double square = cross(velocity(a), velocity(b)), linear = cross(u, velocity(b)) + cross(velocity(a), v);
    double constant = cross(u, v), discriminant = linear * linear - 4 * square * constant;
    double half = -(linear + copysign(sqrt(fmax(0, discriminant)), linear)) / 2;
    note(end, half / square);
    if (discriminant > 0) note(end, constant / half);
}

static int by_time(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Sorts, and makes one of those that differ by rounding alone. */
static size_t merge(double *moments, size_t count)
{
    qsort(moments, count, sizeof *moments, by_time);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (moments[i] - moments[kept - 1] > 1e-14 * moments[i]) moments[kept++] = moments[i];
    moments[kept - 1] = 1;
    return kept;
}

/* Notes an edge's moments, unless it lies to one side of the line, or the line to one side of it, all step long. */
static bool note_edge(double **end, path a, path b, model_edge edge)
{
    point p = widen(edge.from), q = widen(edge.to);
    layout l = layout_of(a, b, edge);
    int centres = side(&l, l.p, l.q, l.a.from) + side(&l, l.p, l.q, l.a.to) + side(&l, l.p, l.q, l.b.from) +
                  side(&l, l.p, l.q, l.b.to);
    int ends = side(&l, l.a.from, l.b.from, l.p) + side(&l, l.a.from, l.b.from, l.q) + side(&l, l.a.to, l.b.to, l.p) +
               side(&l, l.a.to, l.b.to, l.q);
    if (abs(centres) == 4) return false;
    const double *first = *end;
    note_line_through(end, a, b, p);
    note_line_through(end, a, b, q);
    if (abs(ends) == 4 && *end == first) return false;
    note_centre(end, a, p, q);
    note_centre(end, b, p, q);
    return true;
}

/* Is the edge across the line all step long? That settles most pairs among many walls. */
static bool always_blocks(path a, path b, model_edge edge)
{
    layout l = layout_of(a, b, edge);
    int centres = side(&l, l.p, l.q, l.a.from) + side(&l, l.p, l.q, l.a.to) - side(&l, l.p, l.q, l.b.from) -
                  side(&l, l.p, l.q, l.b.to);
    if (abs(centres) != 4 || !crosses_at(a, b, &edge, 0) || !crosses_at(a, b, &edge, 0.5) ||
        !crosses_at(a, b, &edge, 1))
        return false;
    double moments[MOMENTS_PER_EDGE], *end = moments;
    note_line_through(&end, a, b, widen(edge.from));
    note_line_through(&end, a, b, widen(edge.to));
    return end == moments;
}

spell *spells_of(path a, path b, const model_edge *edges, size_t edge_count, double from, double to, size_t *count)
{
    model_edge *near = malloc((edge_count + 1) * sizeof *near);
    double *moments = malloc((3 + MOMENTS_PER_EDGE * edge_count) * sizeof *moments);
    REQUIRE(near && moments);
    double *end = moments + 2;
    size_t near_count = 0;
    double gap = sqrt(blur_of(a, b));
    path a_part = {along(a, from), along(a, to)}, b_part = {along(b, from), along(b, to)};
    for (size_t i = 0; i < edge_count; i++) {
        if (out_of_the_way(a_part, b_part, edges[i], gap) || !note_edge(&end, a, b, edges[i])) continue;
        near[near_count++] = edges[i];
        if (always_blocks(a, b, edges[i])) {
            near[0] = edges[i];
            near_count = 1;
            end = moments + 2;
            break;
        }
    }
    moments[0] = 0;
    moments[1] = 1;
    if (near_count) note_closest_to_zero(&end, relative_to(b, a));
    size_t moment_count = merge(moments, (size_t)(end - moments));

    spell *spells = allocate(2 * moment_count, sizeof *spells);
    *count = 0;
    for (size_t i = 0; i < moment_count && moments[i] <= to; i++) {
        double t = moments[i], next = i + 1 < moment_count ? moments[i + 1] : t;
        if (next < from) continue;
        spells[(*count)++] = (spell){t, t, clear_at(a, b, near, near_count, t)};
        if (next > t) spells[(*count)++] = (spell){t, next, clear_at(a, b, near, near_count, (t + next) / 2)};
    }
    free(moments);
    free(near);
    return spells;
}
