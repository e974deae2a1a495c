/* Chipmunk's spatial hash on its own, one per team, rebuilt each step and asked for each sensor's box. */
#include "contender.h"
#include "crowd/shape.h"
#include "pairs.h"
#include <chipmunk/chipmunk.h>

/* What the hash stores for a unit is the address of its position. */
typedef struct hashes {
    pairs found;
    cpSpatialIndex *teams[2];
    const espy_vec2 *positions;
} hashes;

static cpBB box_of(void *unit)
{
    const espy_vec2 *p = unit;
    return cpBBNew(p->x, p->y, p->x, p->y);
}

static void *create(const crowd *c, settings chosen)
{
    hashes *h = NEW(hashes, 1);
    h->found = pairs_make(c);
    h->positions = c->position;
    for (int team = 0; team < 2; team++) h->teams[team] = cpSpaceHashNew(chosen.cell, 2 * c->unit_count, box_of, NULL);
    for (int i = 0; i < c->unit_count; i++)
        cpSpatialIndexInsert(h->teams[c->layer[i] - 1], &c->position[i], (cpHashValue)i);
    return h;
}

static cpCollisionID visit(void *shape, void *unit, cpCollisionID id, void *self)
{
    hashes *h = self;
    const espy_vec2 *position = unit;
    if (crowd_touches(shape, *position)) list_push(&h->found.now, (int)(position - h->positions));
    return id;
}

static void step(void *self, const crowd *c)
{
    hashes *h = self;
    for (int team = 0; team < 2; team++) cpSpatialIndexReindex(h->teams[team]);
    pairs_begin_step(&h->found);
    for (int s = 0; s < c->sensor_count; s++) {
        const crowd_sensor *sensor = &c->sensors[s];
        crowd_shape shape = crowd_shape_of(c, sensor);
        float reach = shape.range + shape.radius;
        cpBB box = cpBBNewForExtents(cpv(shape.centre.x, shape.centre.y), reach, reach * sensor->aspect);
        size_t first = h->found.now.count;
        cpSpatialIndexQuery(h->teams[sensor->detects - 1], &shape, box, visit, h);
        pairs_diff(&h->found, s, first);
    }
}

static void destroy(void *self)
{
    hashes *h = self;
    pairs_free(&h->found);
    cpSpatialIndexFree(h->teams[0]);
    cpSpatialIndexFree(h->teams[1]);
    free(h);
}

const contender chipmunk_events = {.create = create, .step = step, .found = pairs_found, .destroy = destroy};
