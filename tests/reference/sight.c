#include "sight.h"

#include "../game/require.h"

#include <stdlib.h>

/* Two centres and one edge, measured from where the first centre starts. */
typedef struct layout {
    path a, b;
    path p, q;
    double size;
    double blur;
    bool on_grid; /* so small and coarse that a product which is nearly zero is exactly zero */
} layout;

/* The area by which rounding may blur sight when two points move. It matters only on two very long paths. */
static double blur_of(path a, path b, const model_edge *edge)
{
    double drift = norm(velocity(path_of_from(edge))) + norm(velocity(path_of_to(edge)));
    return 1e-15 * (norm(velocity(a)) + drift) * (norm(velocity(b)) + drift);
}

static layout layout_of(path a, path b, model_edge edge)
{
    path origin = {a.from, a.from};
    layout l = {.a = relative_to(a, origin),
                .b = relative_to(b, origin),
                .p = relative_to(path_of_from(&edge), origin),
                .q = relative_to(path_of_to(&edge), origin),
                .on_grid = true};
    double all[] = {l.a.to.x,   l.a.to.y, l.b.from.x, l.b.from.y, l.b.to.x,   l.b.to.y, l.p.from.x,
                    l.p.from.y, l.p.to.x, l.p.to.y,   l.q.from.x, l.q.from.y, l.q.to.x, l.q.to.y};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        double size = fabs(all[i]);
        if (size > l.size) l.size = size;
        l.on_grid = l.on_grid && size <= 64 && 4 * size == (int)(4 * size);
    }
    l.blur = blur_of(a, b, &edge);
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
    path tip;
} touching;

static touching touching_from(int side) { return (touching){.left = side > 0, .right = side < 0}; }

static bool is_between(const layout *l, point a, point b, point p)
{
    return ahead(l, a, b, p) > 0 && ahead(l, b, a, p) > 0;
}

static touching touching_along(const layout *l, const model_edge *edge, double t)
{
    point a = along(l->a, t), b = along(l->b, t), p = along(l->p, t), q = along(l->q, t);
    bool past_a = ahead(l, a, b, p) > 0 || ahead(l, a, b, q) > 0;
    bool before_b = ahead(l, b, a, p) > 0 || ahead(l, b, a, q) > 0;
    if (!past_a || !before_b) return (touching){0};
    double inside = edge->solid_side * dot(minus(b, a), minus(q, p));
    bool passes_an_end = is_between(l, a, b, p) || is_between(l, a, b, q);
    if (inside != 0 && (is_tile_face(edge) || passes_an_end)) return touching_from(inside > 0 ? 1 : -1);
    return (touching){.along = true};
}

static touching touching_at(path first, path second, const model_edge *edge, double t)
{
    static const touching across = {.left = true, .right = true};
    layout l = layout_of(first, second, *edge);
    point a = along(l.a, t), b = along(l.b, t), p = along(l.p, t), q = along(l.q, t);
    int p_side = side(&l, a, b, p), q_side = side(&l, a, b, q);
    int a_side = side(&l, p, q, a), b_side = side(&l, p, q, b);
    if (p_side * q_side > 0 || a_side * b_side > 0) return (touching){0};
    if (p_side * q_side < 0 && a_side * b_side < 0) return across;
    if (!l.on_grid)
        return (touching){.unsure = true,
                          .likely_side = a_side * b_side < 0 ? p_side + q_side : 0,
                          .tip = p_side ? path_of_to(edge) : path_of_from(edge)};
    if (norm(minus(b, a)) < 1e-12 || norm(minus(q, p)) < 1e-12) return (touching){0};
    if (!p_side && !q_side) return touching_along(&l, edge, t);
    if (a_side && b_side) return touching_from(p_side + q_side);

    point on_edge = along(a_side ? second : first, t), other = along(a_side ? first : second, t);
    verdict enters = is_tile_face(edge) ? leaves_into_tiles(edge, t, on_edge, minus(other, on_edge)) : NO;
    return enters == YES ? across : (touching){.unsure = enters == MAYBE};
}

static bool crosses_at(path a, path b, const model_edge *edge, double t)
{
    touching touch = touching_at(a, b, edge, t);
    return touch.left && touch.right;
}

verdict edge_meets(espy_vec2 from, espy_vec2 to, const model_edge *edge)
{
    layout l = layout_of(resting_at(from), resting_at(to), *edge);
    point a = l.a.from, b = l.b.from, p = l.p.to, q = l.q.to;
    int p_side = side(&l, a, b, p), q_side = side(&l, a, b, q);
    int a_side = side(&l, p, q, a), b_side = side(&l, p, q, b);
    if (p_side * q_side > 0 || a_side * b_side > 0) return NO;
    if (p_side * q_side < 0 && a_side * b_side < 0) return YES;
    if (ahead(&l, a, b, p) < 0 && ahead(&l, a, b, q) < 0) return NO;
    if (ahead(&l, b, a, p) < 0 && ahead(&l, b, a, q) < 0) return NO;
    if (ahead(&l, p, q, a) < 0 && ahead(&l, p, q, b) < 0) return NO;
    if (ahead(&l, q, p, a) < 0 && ahead(&l, q, p, b) < 0) return NO;
    return l.on_grid ? YES : MAYBE;
}

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

/* The least and the most of each coordinate on two paths. */
static path bounds_of(path a, path b)
{
    return (path){{lesser(lesser(a.from.x, a.to.x), lesser(b.from.x, b.to.x)),
                   lesser(lesser(a.from.y, a.to.y), lesser(b.from.y, b.to.y))},
                  {greater(greater(a.from.x, a.to.x), greater(b.from.x, b.to.x)),
                   greater(greater(a.from.y, a.to.y), greater(b.from.y, b.to.y))}};
}

/* Does the edge stay to one side of some bounds, by more than rounding may blur the line between two paths? */
static bool out_of_the_way(path bounds, path a, path b, const model_edge *edge)
{
    path own = bounds_of(path_of_from(edge), path_of_to(edge));
    double gap = greater(greater(own.from.x - bounds.to.x, bounds.from.x - own.to.x),
                         greater(own.from.y - bounds.to.y, bounds.from.y - own.to.y));
    return gap > 0 && gap * gap > blur_of(a, b, edge);
}

static bool same_path(path a, path b) { return norm(minus(a.from, b.from)) == 0 && norm(minus(a.to, b.to)) == 0; }

/* Does another edge go from the same tip to the other side? Then the line is blocked wherever the tip really is. */
static bool is_tight_joint(path a, path b, const model_edge *edges, size_t edge_count, double t, touching touch)
{
    for (size_t i = 0; i < edge_count; i++) {
        touching other = touching_at(a, b, &edges[i], t);
        if (other.likely_side == -touch.likely_side && same_path(other.tip, touch.tip)) return true;
    }
    return false;
}

verdict clear_at(path a, path b, const model_edge *edges, size_t edge_count, double t)
{
    touching all = {0};
    path bounds = bounds_of(a, b);
    for (size_t i = 0; i < edge_count; i++) {
        if (out_of_the_way(bounds, a, b, &edges[i])) continue;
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
enum { MOMENTS_PER_EDGE = 13 };

static void note(double **end, double time)
{
    if (time > 0 && time < 1) *(*end)++ = time;
}

static void note_closest_to_zero(double **end, path p)
{
    note(end, -dot(p.from, velocity(p)) / dot(velocity(p), velocity(p)));
}

static void note_line_through(double **end, path first, path second, path through)
{
    /* From the slowest point. From a fast one, both offsets would be long, and the area would be lost in the rounding
     * of their product. */
    path points[] = {through, first, second};
    size_t slowest = 0;
    for (size_t i = 1; i < 3; i++)
        if (norm(velocity(points[i])) < norm(velocity(points[slowest]))) slowest = i;
    path a = relative_to(points[(slowest + 1) % 3], points[slowest]);
    path b = relative_to(points[(slowest + 2) % 3], points[slowest]);
    point u = a.from, v = b.from;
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

/* Notes when the line through two points passes either of two others. Returns whether it may. */
static bool note_passes(double **end, path a, path b, path first, path second)
{
    const double *before = *end;
    note_line_through(end, a, b, first);
    note_line_through(end, a, b, second);
    return *end != before;
}

/* The sum of the sides of a line that a point is on, at the two ends of the step. */
static int sides_at_ends(const layout *l, path a, path b, path p)
{
    return side(l, a.from, b.from, p.from) + side(l, a.to, b.to, p.to);
}

typedef enum edge_part { NEVER_TOUCHES, MAY_TOUCH, ALWAYS_BLOCKS } edge_part;

/* Notes an edge's moments, if it has any: most edges stay to one side of the line, or across it, all step long. */
static edge_part note_edge(double **end, path a, path b, model_edge edge)
{
    layout l = layout_of(a, b, edge);
    double *first = *end;
    int a_side = sides_at_ends(&l, l.p, l.q, l.a), b_side = sides_at_ends(&l, l.p, l.q, l.b);
    int p_side = sides_at_ends(&l, l.a, l.b, l.p), q_side = sides_at_ends(&l, l.a, l.b, l.q);
    bool centres_stay = !note_passes(end, l.p, l.q, l.a, l.b) && abs(a_side * b_side) == 4;
    bool ends_stay = !note_passes(end, l.a, l.b, l.p, l.q) && abs(p_side * q_side) == 4;
    if ((centres_stay && a_side == b_side) || (ends_stay && p_side == q_side)) {
        *end = first;
        return NEVER_TOUCHES;
    }
    if (centres_stay && ends_stay && crosses_at(a, b, &edge, 0.5)) return ALWAYS_BLOCKS;
    note_closest_to_zero(end, relative_to(l.a, l.p));
    note_closest_to_zero(end, relative_to(l.a, l.q));
    note_closest_to_zero(end, relative_to(l.b, l.p));
    note_closest_to_zero(end, relative_to(l.b, l.q));
    note_closest_to_zero(end, relative_to(l.p, l.q));
    return MAY_TOUCH;
}

spell *spells_of(path a, path b, const model_edge *edges, size_t edge_count, double from, double to, size_t *count)
{
    model_edge *near = malloc((edge_count + 1) * sizeof *near);
    double *moments = malloc((3 + MOMENTS_PER_EDGE * edge_count) * sizeof *moments);
    REQUIRE(near && moments);
    double *end = moments + 2;
    size_t near_count = 0;
    path bounds = bounds_of((path){along(a, from), along(a, to)}, (path){along(b, from), along(b, to)});
    for (size_t i = 0; i < edge_count; i++) {
        edge_part part = out_of_the_way(bounds, a, b, &edges[i]) ? NEVER_TOUCHES : note_edge(&end, a, b, edges[i]);
        if (part == NEVER_TOUCHES) continue;
        near[near_count++] = edges[i];
        if (part == ALWAYS_BLOCKS) {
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
