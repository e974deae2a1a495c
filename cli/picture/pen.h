/* Writes a recording's tracks as SVG attributes that change over time. */
#ifndef CLI_PEN_H
#define CLI_PEN_H

#include "picture/recording.h"

/* Maps the scene to pixels, and frames to the time of a loop. */
typedef struct pen {
    FILE *out;
    const recording *recording;
    double scale, x, y; /* a point is at point * scale + (x, y) */
    double loop_frames; /* the recording, and a pause at its end */
} pen;

/* Writes one value of an attribute. */
typedef void value_fn(const pen *p, points value);

/* An attribute that follows a track. */
typedef struct animated {
    const char *attribute;
    const track *track;
    value_fn *write;
} animated;

/* Ends an opening tag with the attributes as in the poster frame, then animates those that change.
 * A "transform" is a translation. */
void pen_animate(const pen *p, const animated *attributes, size_t count);

#define ANIMATE(p, ...)                                                                                                \
    pen_animate(p, (const animated[]){__VA_ARGS__}, sizeof((const animated[]){__VA_ARGS__}) / sizeof(animated))

/* Ends an opening tag so that the element shows from the `first` frame until just before the `end`. */
void pen_show(const pen *p, uint32_t first, uint32_t end);

/* Writes the attributes that make an animation loop with the recording. */
void pen_loop(const pen *p);

/* A length in pixels, to a tenth. */
void pen_pixels(const pen *p, double pixels);

/* Writes `prefix` and then "x y" in pixels: for an offset, and for a point of the scene. */
void pen_offset(const pen *p, const char *prefix, espy_vec2 offset);
void pen_point(const pen *p, const char *prefix, espy_vec2 point);

#endif
