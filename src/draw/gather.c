#include "draw/gather.h"

enum { EDGE_QUEUE_CAPACITY = 32 };

typedef struct wall_gathering {
    const espy_frame *frame;
    espy_batch *batch;
    espy_probe probe;
    double radius;
    const espy_patch *patch;     /* NULL when the nearest are wanted */
    const espy_horizon *horizon; /* only with a patch */
    espy_sighting after;         /* likewise: the last of the batch before */
    int queued;
    espy_edge queue[EDGE_QUEUE_CAPACITY];
} wall_gathering;

/* Among edges that are equally near, the widest goes first, since it hides the most. */
static inline bool sighted_before(const espy_sighting *a, const espy_sighting *b)
{
    if (a->rank != b->rank) return a->rank < b->rank;
    if (a->span.from != b->span.from) return a->span.from < b->span.from;
    if (a->span.to != b->span.to) return a->span.to > b->span.to;
    if (a->span.line.x != b->span.line.x) return a->span.line.x < b->span.line.x;
    return a->span.line.y < b->span.line.y;
}

static inline bool batch_has_place_for(const espy_batch *batch, const espy_sighting *sighting)
{
    return batch->count < ESPY_BATCH_CAPACITY || sighted_before(sighting, &batch->sightings[ESPY_BATCH_CAPACITY - 1]);
}

/* A full batch loses its last. */
static inline void place_in_batch(espy_batch *batch, const espy_sighting *sighting)
{
    batch->count -= batch->count == ESPY_BATCH_CAPACITY;
    int place = batch->count++;
    for (; place > 0 && sighted_before(sighting, &batch->sightings[place - 1]); place--)
        batch->sightings[place] = batch->sightings[place - 1];
    batch->sightings[place] = *sighting;
}

/* Measures an edge, and says whether it hides any of the sector. Which end is which makes no difference. */
static inline bool sight_edge(const wall_gathering *gathering, espy_edge edge, espy_sighting *sighting)
{
    const espy_frame *frame = gathering->frame;
    double area = espy_orient(frame->origin, edge.from, edge.to) * frame->flattening;
    if (area == 0) return false;
    espy_dvec a = espy_frame_from_world(frame, edge.from), b = espy_frame_from_world(frame, edge.to);
    espy_dvec along = espy_sub(b, a);
    double overhang = espy_positive_part(espy_max(espy_dot(a, along), -espy_dot(b, along)));
    double square = (area * area + overhang * overhang) / espy_dot(along, along);
    espy_dvec line = {along.y / area, -along.x / area};

    double bearing_a = espy_bearing_of(a), bearing_b = espy_bearing_of(b);
    double low = espy_min(bearing_a, bearing_b), high = espy_max(bearing_a, bearing_b);
    bool in_range = square < gathering->radius * gathering->radius;
    if ((bearing_a - bearing_b) * copysign(1, area) > ESPY_QUARTER_TURN) { /* it passes behind the viewer */
        *sighting = (espy_sighting){square, {high, low + ESPY_FULL_TURN, line}};
        return in_range & ((high < frame->half_width) | (low > -frame->half_width));
    }
    *sighting = (espy_sighting){square, {low, high, line}};
    return in_range & (low < frame->half_width) & (high > -frame->half_width);
}

/* Only a nearer edge can enter a full batch, so the probe need go no farther than its last. */
static void offer_nearest(wall_gathering *gathering, const espy_sighting *sightings, int count)
{
    espy_batch *batch = gathering->batch;
    for (int i = 0; i < count; i++)
        if (batch_has_place_for(batch, &sightings[i])) place_in_batch(batch, &sightings[i]);

    if (batch->count < ESPY_BATCH_CAPACITY) return;
    double farthest = sqrt(batch->sightings[ESPY_BATCH_CAPACITY - 1].rank);
    espy_box disc = espy_frame_disc_box(gathering->frame, farthest), *box = &gathering->probe.box;
    *box = (espy_box){{espy_maxf(box->min.x, disc.min.x), espy_maxf(box->min.y, disc.min.y)},
                      {espy_minf(box->max.x, disc.max.x), espy_minf(box->max.y, disc.max.y)}};
}

/* A hash of a span, from 1 to 4. */
static double shuffle_factor(const espy_span *span)
{
    double blend = span->from + 0.7 * span->to + espy_taxicab_length(span->line);
    uint64_t bits;
    memcpy(&bits, &blend, sizeof bits);
    for (int round = 0; round < 2; round++) bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    return 1 + 3 * 0x1p-32 * (uint32_t)(bits >> 32);
}

static void offer_shuffled(const wall_gathering *gathering, espy_sighting *sightings, int count)
{
    for (espy_sighting *sighting = sightings; sighting < sightings + count; sighting++) {
        sighting->rank *= shuffle_factor(&sighting->span);
        if (sighted_before(&gathering->after, sighting) && batch_has_place_for(gathering->batch, sighting) &&
            espy_horizon_shows(gathering->horizon, &sighting->span, gathering->patch->from, gathering->patch->to))
            place_in_batch(gathering->batch, sighting);
    }
}

/* Measuring comes apart from sorting so that the processor can overlap the divisions of several edges. */
static void empty_queue(wall_gathering *gathering)
{
    espy_sighting sightings[EDGE_QUEUE_CAPACITY];
    int count = 0;
    for (int i = 0; i < gathering->queued; i++) count += sight_edge(gathering, gathering->queue[i], &sightings[count]);
    gathering->queued = 0;
    if (gathering->patch)
        offer_shuffled(gathering, sightings, count);
    else
        offer_nearest(gathering, sightings, count);
}

static bool queue_edge(void *context, const espy_blocker *blocker)
{
    wall_gathering *gathering = context;
    gathering->queue[gathering->queued++] = blocker->edge;
    if (gathering->queued == EDGE_QUEUE_CAPACITY) empty_queue(gathering);
    return true;
}

static bool queue_edge_in_patch(void *context, const espy_blocker *blocker)
{
    const wall_gathering *gathering = context;
    return !espy_patch_admits(gathering->patch, gathering->frame->origin, blocker->edge) ||
           queue_edge(context, blocker);
}

/* The caller sets the rest of the gathering. */
static void fill_batch(wall_gathering *gathering, const espy_viewer *viewer, const espy_frame *frame, espy_batch *batch)
{
    gathering->frame = frame, gathering->batch = batch;
    gathering->queued = batch->count = 0;
    espy_blockers_visit(viewer, &gathering->probe, gathering->patch ? queue_edge_in_patch : queue_edge, gathering);
    empty_queue(gathering);
}

void espy_gather_nearest(const espy_viewer *viewer, const espy_frame *frame, double radius, espy_batch *batch)
{
    wall_gathering gathering;
    gathering.patch = NULL, gathering.radius = radius;
    espy_dvec first = {frame->side.x, -frame->side.y}, last = frame->side;
    double width = 2 * frame->half_width;
    gathering.probe = (espy_probe){.box = espy_frame_wedge_box(frame, first, last, width > ESPY_HALF_TURN, radius)};
    if (width < ESPY_QUARTER_TURN / 2)
        espy_frame_narrow_probe(frame, espy_frame_offset(frame, first), espy_frame_offset(frame, last), radius,
                                &gathering.probe);
    fill_batch(&gathering, viewer, frame, batch);
}

void espy_gather_patch(const espy_viewer *viewer, const espy_frame *frame, const espy_horizon *horizon,
                       const espy_patch *patch, espy_batch *batch)
{
    wall_gathering gathering;
    gathering.patch = patch, gathering.horizon = horizon, gathering.radius = frame->range;
    gathering.after = batch->count ? batch->sightings[batch->count - 1] : (espy_sighting){.rank = -1};
    gathering.probe = espy_patch_probe(patch, frame);
    fill_batch(&gathering, viewer, frame, batch);
}
