/* The usual way to draw what a guard sees: a fan of tile-walking rays. */
#include "harness/support.h"
#include "regions.h"

enum { RAYS = 100 };

typedef struct fan {
    espy_vec2 turn; /* the spin between rays */
    espy_vec2 ends[RAYS];
} fan;

static void *create(const crowd *c, settings chosen)
{
    (void)chosen;
    float turn = c->sensors->fov * (float)M_PI / 180 / (RAYS - 1);
    fan *f = NEW(fan, 1);
    f->turn = (espy_vec2){cosf(turn), sinf(turn)};
    return f;
}

static void cast_rays(fan *f, const crowd *c, const crowd_sensor *sensor)
{
    espy_vec2 eye = c->position[sensor->owner], turn = f->turn;
    espy_vec2 first_edge = {sensor->range * sensor->cos_half, -sensor->range * sensor->sin_half};
    espy_vec2 reach = turned(c->facing[sensor->owner], first_edge);
    for (int ray = 0; ray < RAYS; ray++) {
        float fraction = tiles_cast(&c->map, eye, reach);
        f->ends[ray] = (espy_vec2){eye.x + reach.x * fraction, eye.y + reach.y * fraction};
        reach = turned(reach, turn);
    }
}

static void step(void *self, const crowd *c)
{
    for (int s = 0; s < guards_in(c); s++) cast_rays(self, c, &c->sensors[s]);
}

double area_by_fans(const crowd *c)
{
    fan *f = create(c, (settings){0});
    double area = 0;
    for (int s = 0; s < guards_in(c); s++) {
        cast_rays(f, c, &c->sensors[s]);
        espy_vec2 eye = c->position[c->sensors[s].owner];
        for (int ray = 1; ray < RAYS; ray++) area += triangle_area(eye, f->ends[ray - 1], f->ends[ray]);
    }
    free(f);
    return area;
}

const contender ray_fans = {.create = create, .step = step, .destroy = free};
