/* Marks the cells that one sensor sees. This is the way into this folder.
 *
 * There are two ways to the same marks. shadowcast.c walks the rows of a tile map, for the common case of a circle
 * or a cone among tiles that are the fog's own cells. wedges.c and faces.c work from the horizon, for all the rest.
 *
 * Invariant: a centre that rounding could put on either side of a shadow's edge goes to espy_blockers_clear, so fog
 * agrees with a query for a point, grazes included. */
#ifndef ESPY_FOG_FOG_H
#define ESPY_FOG_FOG_H

#include "fog/cells.h"
#include "fog/eye.h"
#include "horizon/frame.h"
#include "horizon/horizon.h"

void espy_reveal(const espy_fog *fog, const espy_fog_eye *eye);

/* shadowcast.c: returns false if this is no case for it. What it has marked by then is right. */
bool espy_shadowcast(const espy_fog *fog, const espy_fog_eye *eye);

/* What the rest work from. */
typedef struct espy_fog_view {
    const espy_fog *fog;
    const espy_fog_eye *eye;
    espy_frame frame; /* a little wider and longer than the sensor's, but no longer than the grid needs */
    bool is_short;    /* the frame ends inside the shape, so a wedge may hold centres behind walls that it lacks */
    double slack;     /* a length in the world that is above any rounding */
    double leeway;    /* that, and how far outside a polygon's bounds the shape's tolerance reaches */
} espy_fog_view;

/* wedges.c: marks the centres that are in front of one stretch of the horizon. */
void espy_reveal_wedge(const espy_fog_view *view, const espy_stretch *stretch);

/* faces.c: these mark the tiles whose faces lie along a stretch, and those whose faces are in line with the eye. */
void espy_reveal_faces(const espy_fog_view *view, const espy_stretch *stretch);
void espy_reveal_faces_edge_on(const espy_fog_view *view);

#endif
