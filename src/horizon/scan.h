/* What is seen from a point: the nearest wall at each bearing of a sector. This is the way into this folder.
 *
 *     espy_scan_start(&scan, viewer, &frame);
 *     while (espy_scan_next(&scan)) use(&scan.horizon);
 *
 * A scan starts with the nearest batch of walls. That is usually all of them, and then one horizon is the answer.
 * If there are more, it searches each quarter turn from near to far, in frusta that double in depth, and stops where
 * the view is closed. So its cost follows what can be seen, not the range. If more walls show than a horizon holds, the
 * horizon gives up the end of its wedge, and the next one starts there.
 *
 * Invariant: the horizons cover the sector in order, with no gap or overlap. Each has the nearest wall at every bearing
 * where that wall is in range. Elsewhere it is open, or has a wall that is out of range there. Where the eye is
 * against a solid tile, the stretch is espy_stretch_is_at_eye. */
#ifndef ESPY_HORIZON_SCAN_H
#define ESPY_HORIZON_SCAN_H

#include "horizon/gather.h"

/* About 17 KB, for the stack. It allocates nothing. */
typedef struct espy_scan {
    const espy_viewer *viewer;
    const espy_frame *frame;
    bool has_horizon;
    double first_depth; /* how far the first frustum in each direction goes */
    espy_horizon horizon;
    espy_wall_batch batch;
} espy_scan;

/* The viewer and the frame must last for as long as it is asked for horizons. */
void espy_scan_start(espy_scan *scan, const espy_viewer *viewer, const espy_frame *frame);

/* The wall that is nearest to the eye, or NULL. Ask before the first horizon.
 */
const espy_stretch *espy_scan_nearest(const espy_scan *scan);

/* Sets `horizon` to that of the next wedge, or returns false if the sector is done. */
bool espy_scan_next(espy_scan *scan);

#endif
