#include "walls/blockers.h"

typedef struct blocker_search {
    const espy_viewer *viewer;
    espy_edge_visitor *visit;
    void *context;
} blocker_search;

static bool visit_blocking_lanes(void *context, const espy_leaf *leaf, uint64_t lanes)
{
    const blocker_search *search = context;
    const espy_viewer *viewer = search->viewer;
    while (lanes) {
        espy_blocker blocker = espy_leaf_blocker(leaf, espy_pop_bit(&lanes));
        if (!espy_viewer_is_blocked_by(viewer, blocker.owner)) continue;
        if (!search->visit(search->context, &blocker)) return false;
    }
    return true;
}

bool espy_blockers_visit(const espy_viewer *viewer, const espy_probe *probe, espy_edge_visitor *visit, void *context)
{
    const espy_tree *tree = &viewer->walls->tree;
    blocker_search search = {viewer, visit, context};
    return !tree->count || viewer->find_edges(tree, probe, viewer->blocked_by, visit_blocking_lanes, &search);
}

typedef struct joint_search {
    blocker_search search;
    const espy_blocker *edge;
    espy_vec2 point;
} joint_search;

static bool visit_if_at_joint(void *context, const espy_blocker *other)
{
    const joint_search *joint = context;
    const espy_viewer *viewer = joint->search.viewer;
    bool ends_here = espy_same(other->edge.from, joint->point) || espy_same(other->edge.to, joint->point);
    if (!ends_here || other->index == joint->edge->index) return true;
    if (espy_blocker_wall(viewer, other) != espy_blocker_wall(viewer, joint->edge)) return true;
    return joint->search.visit(joint->search.context, other);
}

bool espy_blockers_visit_joint(const espy_viewer *viewer, const espy_blocker *blocker, espy_vec2 point,
                               espy_edge_visitor *visit, void *context)
{
    joint_search joint = {{viewer, visit, context}, blocker, point};
    return espy_blockers_visit(viewer, &(espy_probe){.box = {point, point}}, visit_if_at_joint, &joint);
}

espy_probe espy_probe_along(espy_dvec from, espy_dvec to, double slack)
{
    /* Rounding these ends to floats moves them by 6e-8 of their size, and the kernel's own few roundings as much each.
     */
    float blur = (float)(slack + 3e-7 * (espy_max(fabs(from.x), fabs(to.x)) + espy_max(fabs(from.y), fabs(to.y))));
    espy_box box = espy_box_around(espy_narrow(from), espy_narrow(to));
    espy_vec2 normal = {(float)(from.y - to.y), (float)(to.x - from.x)};
    return (espy_probe){{{box.min.x - blur, box.min.y - blur}, {box.max.x + blur, box.max.y + blur}},
                        espy_narrow(from),
                        normal,
                        blur * (fabsf(normal.x) + fabsf(normal.y))};
}
