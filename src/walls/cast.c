/* A cast finds its first contact with a wall, and then a point just short of it.
 *
 * Whether an edge is met is exact. Where it is met is not, and rounding that place to floats could put it on or beyond
 * this wall, or another one nearby. So the point is proved, not trusted: it is taken only if a cast to it meets
 * nothing. Until one passes, the gap that is left to the wall doubles, and at worst the cast stays at its start.
 *
 * Invariant: the path from the start to the point has no point in common with an edge, but for those that the start is
 * on and their straight continuations. So no chain of casts that starts off the walls ever reaches one. */
#include "walls/cast.h"

#include <float.h>

enum { MOST_NEAR_EDGES = 16 };

typedef struct wall_contact {
    double fraction;
    espy_dvec normal;
    uint32_t wall;
} wall_contact;

typedef struct contact_finder {
    const espy_viewer *viewer;
    espy_path path;
    double slack; /* how far a point that is tried may be from the path */
    espy_probe probe;
    wall_contact first;
    uint32_t near_count;
    espy_blocker
        near_edges[MOST_NEAR_EDGES]; /* the first that the probe found: usually all, which saves a second search */
} contact_finder;

/* The edge's unit normal on one side. Subtracting from 0 gives no negative zero. */
static espy_dvec edge_normal(espy_edge edge, int side)
{
    espy_dvec along = espy_between(edge.from, edge.to);
    return espy_normalise(side > 0 ? (espy_dvec){0 - along.y, along.x} : (espy_dvec){along.y, 0 - along.x});
}

typedef struct straight_joint {
    espy_path path;
    espy_vec2 point;
} straight_joint;

/* Stops at an edge that comes to the joint along the path. */
static bool seek_edge_before_joint(void *context, const espy_blocker *blocker)
{
    const straight_joint *joint = context;
    espy_vec2 other_end = espy_same(blocker->edge.from, joint->point) ? blocker->edge.to : blocker->edge.from;
    return espy_side_of(joint->path.from, joint->path.to, other_end) != 0 ||
           espy_compare_points(other_end, joint->point) != espy_compare_points(joint->path.from, joint->path.to);
}

/* An edge in line with the path is met at its nearer end, unless its wall already runs along the path there. */
static bool meets_end_on(const espy_viewer *viewer, espy_path path, const espy_blocker *blocker,
                         const espy_edge_signs *signs, wall_contact *contact)
{
    if (!signs->heading) return false;
    int nearer = signs->heading < 0;
    int place = signs->places[nearer] * espy_compare_points(path.to, path.from); /* -1 at the start, 1 at the end */
    if (place < 0 || place > 1) return false;
    straight_joint joint = {path, nearer ? blocker->edge.to : blocker->edge.from};
    if (!espy_blockers_visit_joint(viewer, blocker, joint.point, seek_edge_before_joint, &joint)) return false;

    espy_dvec line = espy_between(path.from, path.to);
    contact->fraction = espy_dot(espy_between(path.from, joint.point), line) / espy_dot(line, line);
    contact->normal = espy_normalise(espy_between(path.to, path.from));
    return true;
}

/* The rule on casts, for one edge. Sets all of the contact but its wall. */
static bool meets_edge(const espy_viewer *viewer, espy_path path, const espy_blocker *blocker, wall_contact *contact)
{
    espy_edge edge = blocker->edge;
    espy_edge_signs signs;
    if (!espy_find_edge_signs(edge, path.from, path.to, &signs)) return false;
    if (!signs.ends[0] && !signs.ends[1]) return meets_end_on(viewer, path, blocker, &signs, contact);
    if (signs.centres[0] == signs.centres[1]) return false;
    if (!signs.centres[0]) {
        /* An edge that the start is on stops the path only where it stops sight: on the way into a solid tile. */
        if (!espy_blocker_touches(viewer, blocker, path.from, path.to)) return false;
        contact->fraction = 0;
        contact->normal = edge_normal(edge, -blocker->solid.side);
        return true;
    }
    double before = espy_orient(edge.from, edge.to, path.from), after = espy_orient(edge.from, edge.to, path.to);
    contact->fraction = before / (before - after);
    contact->normal = edge_normal(edge, signs.centres[0]);
    return true;
}

/* Ties go to the lower handle, and at a corner to the face that the path meets more squarely: never to the order of
 * the index. */
static bool is_earlier_contact(espy_path path, const wall_contact *a, const wall_contact *b)
{
    if (a->fraction != b->fraction) return a->fraction < b->fraction;
    if (a->wall != b->wall) return a->wall < b->wall;
    espy_dvec line = espy_between(path.from, path.to);
    double facing_a = espy_dot(a->normal, line), facing_b = espy_dot(b->normal, line);
    if (facing_a != facing_b) return facing_a < facing_b;
    return a->normal.x != b->normal.x ? a->normal.x < b->normal.x : a->normal.y < b->normal.y;
}

static bool keep_first_contact(void *context, const espy_blocker *blocker)
{
    contact_finder *finder = context;
    wall_contact contact;
    if (finder->near_count < MOST_NEAR_EDGES) finder->near_edges[finder->near_count] = *blocker;
    finder->near_count++;
    if (!meets_edge(finder->viewer, finder->path, blocker, &contact)) return true;
    contact.wall = espy_blocker_wall(finder->viewer, blocker);
    if (finder->first.wall != ESPY_NONE && !is_earlier_contact(finder->path, &contact, &finder->first)) return true;
    finder->first = contact;
    /* Only as far as this, and a little more for ties, is still worth searching. */
    espy_dvec farthest = espy_path_at(finder->path, contact.fraction + 1e-6);
    finder->probe.box = espy_probe_along(espy_widen(finder->path.from), farthest, finder->slack).box;
    return true;
}

typedef struct trial_path {
    const espy_viewer *viewer;
    espy_path path;
} trial_path;

static bool misses_edge(void *context, const espy_blocker *blocker)
{
    const trial_path *trial = context;
    wall_contact contact;
    return !meets_edge(trial->viewer, trial->path, blocker, &contact);
}

/* The point must be within the finder's slack of its path, and short of its contact. */
static bool is_reachable(const contact_finder *finder, espy_vec2 point)
{
    trial_path trial = {finder->viewer, {finder->path.from, point}};
    if (finder->near_count > MOST_NEAR_EDGES)
        return espy_blockers_visit(finder->viewer, &finder->probe, misses_edge, &trial);
    for (uint32_t i = 0; i < finder->near_count; i++)
        if (!misses_edge(&trial, &finder->near_edges[i])) return false;
    return true;
}

/* Looks for a float point at `fraction` that a cast from the path's start can reach. The nearest may be across a corner
 * that the path only just misses on the way, so this also tries one float to each side. */
static bool find_reachable_point(const contact_finder *finder, double fraction, espy_vec2 *point)
{
    static const int sides[] = {0, 1, -1};
    espy_path path = finder->path;
    espy_dvec place = espy_path_at(path, fraction), line = espy_between(path.from, path.to);
    espy_dvec aside = {-espy_sign(line.y) * FLT_EPSILON * fabs(place.x),
                       espy_sign(line.x) * FLT_EPSILON * fabs(place.y)};
    espy_box box = espy_box_around(path.from, path.to); /* keeps the point a legal position */
    for (int i = 0; i < 3; i++) {
        espy_vec2 rounded = espy_flush_point(espy_narrow(espy_add(place, espy_scale(aside, sides[i]))));
        *point = (espy_vec2){espy_minf(espy_maxf(rounded.x, box.min.x), box.max.x),
                             espy_minf(espy_maxf(rounded.y, box.min.y), box.max.y)};
        if (espy_same(*point, path.from)) return false;
        if (is_reachable(finder, *point)) return true;
    }
    return false;
}

/* The least gap to leave, as a part of the path. Across the wall it is one float of the contact's coordinates, of
 * which rounding takes half. Near 0 floats are finer than a step can follow, so it is also at least 1e-11 of the way
 * there (40 times ESPY_SAME_INSTANT), and at least the 1e-12 below which espy_flush rounds. */
static double least_gap(espy_path path, const wall_contact *contact)
{
    espy_dvec place = espy_path_at(path, contact->fraction), normal = contact->normal;
    double across = FLT_EPSILON * (fabs(place.x * normal.x) + fabs(place.y * normal.y)) + 1e-12;
    double approach = fabs(espy_dot(espy_between(path.from, path.to), normal));
    return approach > across ? across / approach + 1e-11 * contact->fraction : 1;
}

espy_cast espy_blockers_cast(const espy_viewer *viewer, espy_path path)
{
    contact_finder finder;
    finder.viewer = viewer;
    finder.path = path;
    /* A point that is tried is one float aside and half a float rounded, in each coordinate, and then flushed. */
    float largest =
        espy_maxf(espy_drift_between(path.from, (espy_vec2){0, 0}), espy_drift_between(path.to, (espy_vec2){0, 0}));
    finder.slack = 2 * FLT_EPSILON * largest + 1e-12;
    finder.probe = espy_probe_along(espy_widen(path.from), espy_widen(path.to), finder.slack);
    finder.first.wall = ESPY_NONE;
    finder.near_count = 0;
    espy_blockers_visit(viewer, &finder.probe, keep_first_contact, &finder);
    const wall_contact *contact = &finder.first;
    if (contact->wall == ESPY_NONE) return (espy_cast){ESPY_NONE, path.to, {0, 0}, 1};

    double gap = least_gap(path, contact);
    while (gap < contact->fraction) {
        double fraction = contact->fraction - gap;
        espy_vec2 point;
        if (find_reachable_point(&finder, fraction, &point))
            return (espy_cast){contact->wall, point, contact->normal, fraction};
        gap *= 2;
    }
    return (espy_cast){contact->wall, path.from, contact->normal, 0};
}
