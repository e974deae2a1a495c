/* Outlines and triangles of what is tested, for any renderer. They work before the first step. */
#ifndef ESPY_DRAW_H
#define ESPY_DRAW_H

#include "base.h"
#include "query.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most segments that a canvas may ask for in a full circle. */
#define ESPY_MAX_SEGMENTS 4096

/* What a figure shows. Each is a bit, so that a view can choose several. */
typedef enum espy_figure_kind {
    ESPY_FIGURE_REGION = 1, /* a closed outline of what a shape or sensor sees; a hole or walls can make several */
    ESPY_FIGURE_BODY = 2,   /* a unit, as the sensors that detect it flatten it: a closed outline, or one point */
    ESPY_FIGURE_WALL = 4,   /* the two ends of an enabled wall's edge */
    ESPY_FIGURE_TARGET = 8, /* two points: from a sensor to its target */
    ESPY_FIGURE_MEMORY = 16 /* two points: from a sensor that holds nobody to the place of its fullest meter */
} espy_figure_kind;

/* One outline or line, as ranges of a canvas's arrays. */
typedef struct espy_figure {
    uint64_t user_data;                  /* of the sensor, unit or wall shown; 0 for a bare shape */
    espy_sensor sensor;                  /* null unless it shows a sensor */
    espy_vec2 origin;                    /* the centre of the shape or unit, or the first end of an edge */
    uint32_t first_point, point_count;   /* a closed outline repeats its first point at the end */
    uint32_t first_corner, corner_count; /* its fill, three corners to a triangle; a hole's outline has none */
    espy_figure_kind kind;               /* what it shows */
    float awareness;                     /* the sensor's, for a meter */
    bool alert;                          /* the sensor's, for a colour */
} espy_figure;

/* The caller's buffers. Start from espy_default_canvas. Each call fills them from the start and sets the counts to
 * the true totals: if one is above its capacity, grow that buffer and call again. Leave out any that you do not need.
 */
typedef struct espy_canvas {
    espy_figure *figures;
    espy_vec2 *points;  /* outlines */
    espy_vec2 *corners; /* whole triangles, all wound one way */
    size_t figure_capacity, point_capacity, corner_capacity;
    size_t figure_count, point_count, corner_count;
    uint32_t segments;    /* in a full circle; 64 by default */
    uint32_t stamp;       /* set by the defaults function */
    bool reverse_winding; /* wind triangles from +y toward +x, as raylib needs; by default, from +x toward +y */
} espy_canvas;

/* The part of a world to draw. Start from espy_default_view. */
typedef struct espy_view {
    espy_vec2 min, max; /* left out: figures that miss this box, and the region and target of a range that does */
    uint32_t kinds;     /* espy_figure_kind bits */
    uint32_t stamp;     /* set by the defaults function */
} espy_view;

/* A canvas with no buffers yet. Drawing on it only counts. */
ESPY_API espy_canvas espy_default_canvas(void);

/* Every kind of figure, everywhere. */
ESPY_API espy_view espy_default_view(void);

/* Draws a shape at a pose. */
ESPY_API espy_status espy_draw_shape(espy_shape shape, espy_pose pose, espy_canvas *canvas);

/* Draws what a query sees: its shape, cut exactly by the walls that block it. */
ESPY_API espy_status espy_draw_query(const espy_world *world, const espy_query *query, espy_canvas *canvas);

/* Draws what a sensor sees from where its eye is now; nothing if it or its carrier is disabled. */
ESPY_API espy_status espy_draw_sensor(const espy_world *world, espy_sensor sensor, espy_canvas *canvas);

/* Draws a unit's body; nothing if it is disabled. Its radius lies on the ground of the sensors that detect it, or is
 * round if none does. If their aspects differ it has two figures: the tallest, then the flattest. */
ESPY_API espy_status espy_draw_unit(const espy_world *world, espy_unit unit, espy_canvas *canvas);

/* Draws all that is enabled and in view: regions, walls, lines, then bodies. `view` may be NULL, for the default. */
ESPY_API espy_status espy_draw_world(const espy_world *world, const espy_view *view, espy_canvas *canvas);

#ifdef __cplusplus
}
#endif

#endif
