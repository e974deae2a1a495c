#include "walls/blockers.h"

#include "geometry/shadow.h"
#include "index/kernels.h"
#include "world.h"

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
        uint32_t lane = espy_pop_bit(&lanes), wall = leaf->tag[lane], index = leaf->word[lane];
        const espy_walls *walls = &viewer->world->walls;
        uint32_t owner =
            wall == ESPY_NONE ? ESPY_NONE : espy_units_slot(&viewer->world->units, walls->records.at[wall].owner);
        if (owner != ESPY_NONE && (owner == viewer->from_unit || owner == viewer->to_unit)) continue;
        espy_path ends = espy_leaf_path(leaf, lane);
        espy_blocker blocker = {{ends.from, ends.to}, walls->links.at[index].solid, leaf->layers[lane], owner, index};
        if (!search->visit(search->context, &blocker)) return false;
    }
    return true;
}

bool espy_blockers_visit(const espy_viewer *viewer, const espy_probe *probe, espy_edge_visitor *visit, void *context)
{
    const espy_tree *tree = &viewer->world->walls.tree;
    blocker_search search = {viewer, visit, context};
    return !tree->count ||
           viewer->world->kernels->find_edges(tree, probe, viewer->blocked_by, visit_blocking_lanes, &search);
}

espy_probe espy_probe_along(espy_dvec from, espy_dvec to, double slack)
{
    /* Well above the rounding of these ends to floats. */
    float blur = (float)(slack + 3e-7 * (espy_max(fabs(from.x), fabs(to.x)) + espy_max(fabs(from.y), fabs(to.y))));
    espy_box box = espy_box_around(espy_narrow(from), espy_narrow(to));
    espy_vec2 normal = {(float)(from.y - to.y), (float)(to.x - from.x)};
    return (espy_probe){{{box.min.x - blur, box.min.y - blur}, {box.max.x + blur, box.max.y + blur}},
                        espy_narrow(from),
                        normal,
                        blur * (fabsf(normal.x) + fabsf(normal.y))};
}

static bool leaves_line_clear(void *line, const espy_blocker *blocker)
{
    return !espy_edge_blocks(blocker->edge, ((const espy_path *)line)->from, ((const espy_path *)line)->to);
}

bool espy_blockers_clear(const espy_viewer *viewer, espy_vec2 from, espy_vec2 to)
{
    espy_probe probe = espy_probe_along(espy_widen(from), espy_widen(to), 0);
    return espy_blockers_visit(viewer, &probe, leaves_line_clear, &(espy_path){from, to});
}

typedef struct clear_search {
    espy_path eye, target;
    double time, end;
} clear_search;

static bool wait_for_shadow(void *context, const espy_blocker *blocker)
{
    clear_search *search = context;
    double later = espy_shadow_end(blocker->edge, search->eye, search->target, search->time);
    search->end = espy_max(search->end, later);
    return later <= 1;
}

/* Skips to the end of the longest shadow that covers the present, until none does. */
double espy_blockers_first_clear(const espy_viewer *viewer, espy_path eye, espy_path target, double begin, double end)
{
    clear_search search = {eye, target, begin, begin};
    /* A shadow's end is rounded, and the edge that takes over from it must still be found. */
    double slack = 1e-8 * (espy_drift_between(eye.from, eye.to) + espy_drift_between(target.from, target.to));
    do {
        search.time = search.end;
        espy_probe probe = espy_probe_along(espy_path_at(eye, search.time), espy_path_at(target, search.time), slack);
        espy_blockers_visit(viewer, &probe, wait_for_shadow, &search);
    } while (search.end > search.time && search.end <= end);
    return search.end;
}
