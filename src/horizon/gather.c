#include "horizon/gather.h"

#include "base/assert.h"
#include "horizon/tile_contact.h"

enum { EDGE_QUEUE_CAPACITY = 32 };

typedef struct wall_search {
    const espy_viewer *viewer;
    const espy_frame *frame;
    espy_wall_batch *batch;
    espy_probe probe;
    const espy_frustum *frustum; /* NULL when the nearest are wanted */
    const espy_horizon *horizon; /* only with a frustum */
    espy_ranked_wall previous;   /* likewise: the last of the batch before */
    bool may_touch_eye;          /* an edge was in line with it, in this search or an earlier one */
    int queued;
    espy_edge queue[EDGE_QUEUE_CAPACITY];
} wall_search;

/* Among walls that are equally near and start together, the widest goes first, since it hides the most. */
static inline bool wall_precedes(const espy_ranked_wall *a, const espy_ranked_wall *b)
{
    if (a->rank != b->rank) return a->rank < b->rank;
    if (a->stretch.from != b->stretch.from) return a->stretch.from < b->stretch.from;
    if (a->stretch.to != b->stretch.to) return a->stretch.to > b->stretch.to;
    if (a->stretch.line.x != b->stretch.line.x) return a->stretch.line.x < b->stretch.line.x;
    return a->stretch.line.y < b->stretch.line.y;
}

static inline bool batch_would_keep(const espy_wall_batch *batch, const espy_ranked_wall *wall)
{
    return !espy_wall_batch_is_full(batch) || wall_precedes(wall, &batch->walls[ESPY_WALL_BATCH_CAPACITY - 1]);
}

/* A full batch loses its last. */
static inline void insert_in_batch(espy_wall_batch *batch, const espy_ranked_wall *wall)
{
    ESPY_ASSERT(batch_would_keep(batch, wall));
    batch->count += !espy_wall_batch_is_full(batch);
    int place = batch->count - 1;
    for (; place > 0 && wall_precedes(wall, &batch->walls[place - 1]); place--)
        batch->walls[place] = batch->walls[place - 1];
    batch->walls[place] = *wall;
}

/* Projects an edge into the frame, and says whether it hides any of the sector. One that is seen edge on does not.
 *
 * For ends a and b, `area` is cross(a, b). Every point p of the edge's line has cross(p, b - a) = area, which gives
 * `line`. That line passes area / |b - a| from the eye, and the edge's nearer end lies overhang / |b - a| along it from
 * there, so Pythagoras gives the distance. The tests are joined without branches, which would be hard to predict. */
static inline bool project_edge(const espy_frame *frame, espy_edge edge, espy_ranked_wall *wall, bool *any_edge_on)
{
    double area = espy_orient(frame->origin, edge.from, edge.to) * frame->y_scale;
    if (area == 0) {
        *any_edge_on = true;
        return false;
    }
    espy_dvec a = espy_frame_from_world(frame, edge.from);
    espy_dvec b = espy_frame_from_world(frame, edge.to);
    espy_dvec along = espy_sub(b, a);
    double overhang = espy_positive_part(espy_max(espy_dot(a, along), -espy_dot(b, along)));
    double distance_square = (area * area + overhang * overhang) / espy_dot(along, along);
    espy_dvec line = {along.y / area, -along.x / area};
    bool in_range = distance_square < frame->range * frame->range;

    double bearing_a = espy_bearing_of(a);
    double bearing_b = espy_bearing_of(b);
    double low = espy_min(bearing_a, bearing_b);
    double high = espy_max(bearing_a, bearing_b);
    /* Bearings rise from a to b if the area is positive. If they fall instead, it is by at least a half turn where the
     * edge passes behind the eye, and else by rounding. A quarter turn parts the two cases. */
    bool passes_behind = (bearing_a - bearing_b) * copysign(1, area) > ESPY_QUARTER_TURN;
    if (passes_behind) {
        *wall = (espy_ranked_wall){distance_square, {high, low + ESPY_FULL_TURN, line}};
        return in_range & ((high < frame->half_width) | (low > -frame->half_width));
    }
    *wall = (espy_ranked_wall){distance_square, {low, high, line}};
    return in_range & (low < frame->half_width) & (high > -frame->half_width);
}

static espy_box box_overlap(espy_box a, espy_box b)
{
    return (espy_box){{espy_maxf(a.min.x, b.min.x), espy_maxf(a.min.y, b.min.y)},
                      {espy_minf(a.max.x, b.max.x), espy_minf(a.max.y, b.max.y)}};
}

static inline void keep_nearest_walls(wall_search *search, const espy_ranked_wall *walls, int count)
{
    espy_wall_batch *batch = search->batch;
    for (int i = 0; i < count; i++)
        if (batch_would_keep(batch, &walls[i])) insert_in_batch(batch, &walls[i]);
    if (!espy_wall_batch_is_full(batch)) return;

    /* Only a nearer wall can enter a full batch, so the probe need go no farther than its last. */
    double farthest = sqrt(batch->walls[ESPY_WALL_BATCH_CAPACITY - 1].rank);
    search->probe.box = box_overlap(search->probe.box, espy_frame_disc_box(search->frame, farthest));
}

/* A hash of a stretch, from 1 to 4: the square of a factor for its distance. */
static double shuffle_factor(const espy_stretch *stretch)
{
    double blend = stretch->from + 0.7 * stretch->to + espy_taxicab_length(stretch->line);
    uint64_t bits;
    memcpy(&bits, &blend, sizeof bits);
    for (int round = 0; round < 2; round++) bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    return 1 + 3 * 0x1p-32 * (uint32_t)(bits >> 32);
}

static void keep_walls_that_show(const wall_search *search, espy_ranked_wall *walls, int count)
{
    for (espy_ranked_wall *wall = walls; wall < walls + count; wall++) {
        wall->rank *= shuffle_factor(&wall->stretch);
        if (!wall_precedes(&search->previous, wall) || !batch_would_keep(search->batch, wall)) continue;
        if (espy_horizon_shows(search->horizon, &wall->stretch, search->frustum->from, search->frustum->to))
            insert_in_batch(search->batch, wall);
    }
}

static inline void keep_walls(wall_search *search, espy_ranked_wall *walls, int count)
{
    if (search->frustum)
        keep_walls_that_show(search, walls, count);
    else
        keep_nearest_walls(search, walls, count);
}

static bool keep_solid_at_eye(void *context, const espy_blocker *blocker)
{
    wall_search *search = context;
    espy_ranked_wall solid = {.rank = 0};
    if (!espy_tile_contact(search->viewer, search->frame, blocker, &solid.stretch)) return true;
    search->batch->eye_is_on_tile = true;
    keep_walls(search, &solid, 1);
    return true;
}

/* Edges wait in a queue, and are projected apart from being sorted, so that the processor overlaps their divisions. */
static void flush_edge_queue(wall_search *search)
{
    espy_ranked_wall walls[EDGE_QUEUE_CAPACITY];
    int count = 0;
    bool any_edge_on = false;
    for (int i = 0; i < search->queued; i++)
        count += project_edge(search->frame, search->queue[i], &walls[count], &any_edge_on);
    search->may_touch_eye |= any_edge_on;
    search->queued = 0;
    keep_walls(search, walls, count);
}

static bool queue_edge(void *context, const espy_blocker *blocker)
{
    wall_search *search = context;
    search->queue[search->queued++] = blocker->edge;
    if (search->queued == EDGE_QUEUE_CAPACITY) flush_edge_queue(search);
    return true;
}

static bool queue_edge_in_frustum(void *context, const espy_blocker *blocker)
{
    const wall_search *search = context;
    if (espy_frustum_admits(search->frustum, search->frame->origin, blocker->edge)) queue_edge(context, blocker);
    return true;
}

/* The caller has set the probe and what goes with the frustum. */
static void fill_wall_batch(wall_search *search, const espy_viewer *viewer, const espy_frame *frame,
                            espy_wall_batch *batch)
{
    search->viewer = viewer;
    search->frame = frame;
    search->may_touch_eye = batch->eye_is_on_tile;
    search->batch = batch;
    search->queued = 0;
    batch->count = 0;
    espy_blockers_visit(viewer, &search->probe, search->frustum ? queue_edge_in_frustum : queue_edge, search);
    flush_edge_queue(search);
    if (search->may_touch_eye)
        espy_blockers_visit(viewer, &(espy_probe){.box = {frame->origin, frame->origin}}, keep_solid_at_eye, search);
}

void espy_gather_nearest(const espy_viewer *viewer, const espy_frame *frame, espy_wall_batch *batch)
{
    wall_search search;
    search.probe = espy_frame_probe(frame);
    search.frustum = NULL;
    batch->eye_is_on_tile = false;
    fill_wall_batch(&search, viewer, frame, batch);
}

void espy_gather_in_frustum(const espy_viewer *viewer, const espy_frame *frame, const espy_horizon *horizon,
                            const espy_frustum *frustum, espy_wall_batch *batch)
{
    ESPY_ASSERT(batch->count == 0 || espy_wall_batch_is_full(batch));
    wall_search search;
    search.probe = espy_frustum_probe(frustum, frame);
    search.frustum = frustum;
    search.horizon = horizon;
    search.previous = batch->count ? batch->walls[batch->count - 1] : (espy_ranked_wall){.rank = -1};
    fill_wall_batch(&search, viewer, frame, batch);
}
