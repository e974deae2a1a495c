/* Espy's exact visible regions, with their outlines and triangles. */
#include "crowd/populate.h"
#include "harness/canvas.h"
#include "regions.h"

typedef struct painter {
    population crowd;
    espy_canvas canvas;
} painter;

static void *create(const crowd *c, settings chosen)
{
    (void)chosen;
    painter *p = NEW(painter, 1);
    *p = (painter){populate(c, NULL, false), canvas_make(64, 4096, 4096)};
    return p;
}

static void destroy(void *self)
{
    painter *p = self;
    population_free(&p->crowd);
    canvas_free(&p->canvas);
    free(p);
}

static void draw_region(painter *p, const crowd *c, int s)
{
    const crowd_sensor *sensor = &c->sensors[s];
    espy_query query = espy_query_at(shape_of(sensor), c->position[sensor->owner]);
    query.pose.facing = c->facing[sensor->owner];
    must_draw(espy_draw_query(p->crowd.world, &query, &p->canvas), &p->canvas);
}

static void step(void *self, const crowd *c)
{
    for (int s = 0; s < guards_in(c); s++) draw_region(self, c, s);
}

double area_by_regions(const crowd *c)
{
    painter *p = create(c, (settings){0});
    double area = 0;
    for (int s = 0; s < guards_in(c); s++) {
        draw_region(p, c, s);
        const espy_vec2 *corners = p->canvas.corners;
        for (size_t k = 0; k < p->canvas.corner_count; k += 3)
            area += triangle_area(corners[k], corners[k + 1], corners[k + 2]);
    }
    destroy(p);
    return area;
}

EXPORTED const contender espy_regions = {.symbol = "espy_regions", .create = create, .step = step, .destroy = destroy};
