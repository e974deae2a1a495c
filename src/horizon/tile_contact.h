/* An eye that is exactly on a tile's face or corner stands on the open side. The face is seen edge on, so it hides
 * nothing by itself. Instead the solid behind it is a wall at no distance:
 *
 *       on a face          at an outer corner     at an inner corner
 *                                                   # # # |
 *     ------o------             o------             # # # o------
 *     # # # # # # #             | # # #             # # # # # # #
 *
 * Each face hides the half turn on its solid side, or at an outer corner only as far as the other face. At an inner
 * corner the two half turns overlap, and together they hide all the solid. */
#ifndef ESPY_HORIZON_TILE_CONTACT_H
#define ESPY_HORIZON_TILE_CONTACT_H

#include "horizon/frame.h"
#include "horizon/horizon.h"

/* For an edge whose box holds the eye: if it is a tile's face and the eye is on it, finds what its solid hides. */
bool espy_tile_contact(const espy_viewer *viewer, const espy_frame *frame, const espy_blocker *face,
                       espy_stretch *solid);

#endif
