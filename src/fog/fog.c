#include "fog/fog.h"

#include "horizon/scan.h"

/* A line along a cone's edge may be clear though all just inside it is hidden. So the scan is this much wider. */
#define EXTRA_DEGREES 0.1

/* The shape's tolerance is a length, so it reaches outside that scan near the eye: for 1 / sin(0.05 degrees) of them.
 */
#define NEAR_SHARE (1200 * ESPY_TOLERANCE)

/* On the ground. A tile is marked for a face that may be off the grid, so this allows for as much again. */
static double reach_of_grid(const espy_tile_grid *grid, const espy_frame *frame)
{
    double farthest = 0;
    for (uint32_t i = 0; i < 4; i++) {
        espy_vec2 corner = espy_narrow(espy_tile_corner(grid, i % 2 * grid->columns, i / 2 * grid->rows));
        farthest = espy_max(farthest, espy_length(espy_ground_offset(frame->origin, corner, frame->y_scale)));
    }
    return 2 * farthest;
}

/* Rounding a point to floats moves it by up to 6e-8 of its taxicab length. */
static espy_fog_view start_fog_view(const espy_fog *fog, const espy_fog_eye *eye, double fov, double share_of_range)
{
    const espy_sector *sector = &eye->posed.area.sector;
    espy_fog_view view = {.fog = fog, .eye = eye, .is_short = share_of_range < 1};
    espy_fog_eye_frame(eye, fov, &view.frame);
    double range = espy_min(view.frame.range * share_of_range, reach_of_grid(&fog->lattice.grid, &view.frame));
    view.frame.range = espy_max(range, ESPY_MIN_RANGE);

    double stretch = espy_max(sector->aspect, 1);
    view.slack = 1.2e-7 * (espy_taxicab_length(espy_widen(view.frame.origin)) + 2 * view.frame.range * stretch) +
                 1e-14 * espy_taxicab_length(espy_widen(fog->lattice.grid.origin));
    view.leeway = view.slack + (espy_area_is_polygon(&eye->posed.area) ? espy_sector_reach(sector, 0) * stretch : 0);
    return view;
}

static void reveal_by_horizon(const espy_fog *fog, const espy_fog_eye *eye, double fov, double share_of_range)
{
    espy_fog_view view = start_fog_view(fog, eye, fov, share_of_range);
    espy_scan scan;
    espy_scan_start(&scan, &eye->viewer, &view.frame);
    while (espy_scan_next(&scan)) {
        for (int i = 0; i < scan.horizon.count; i++) {
            espy_reveal_wedge(&view, &scan.horizon.stretches[i]);
            espy_reveal_faces(&view, &scan.horizon.stretches[i]);
        }
    }
    espy_reveal_faces_edge_on(&view);
}

void espy_reveal(const espy_fog *fog, const espy_fog_eye *eye)
{
    if (espy_shadowcast(fog, eye)) return;
    reveal_by_horizon(fog, eye, eye->fov + EXTRA_DEGREES, 1);
    if (eye->fov + EXTRA_DEGREES < 360) reveal_by_horizon(fog, eye, 360, NEAR_SHARE);
}
