#include "draw/frame.h"

void espy_frame_set(espy_frame *frame, const espy_posed_sector *posed, double fov)
{
    const espy_sector *sector = &posed->sector;
    frame->origin = posed->position;
    frame->aspect = sector->aspect, frame->flattening = 1.0 / sector->aspect;
    frame->range = sector->range, frame->hole = sector->hole;
    /* The thinnest cones are drawn wider than a sliver, and still far within the tolerance. */
    frame->fov = espy_max(fov, 1e5 * ESPY_SLIVER);
    frame->side = (espy_dvec){sector->cos_half, fov < 360 ? espy_max(sector->sin_half, 1e3 * ESPY_SLIVER) : 0};
    frame->half_width = espy_bearing_of(frame->side);
    frame->all_round = fov == 360;
    espy_frame_face(frame, posed->facing);
}

void espy_frame_face(espy_frame *frame, espy_dvec facing)
{
    frame->facing = facing;
    frame->x_axis = (espy_dvec){facing.x, facing.y * frame->aspect};
    frame->y_axis = (espy_dvec){-facing.y, facing.x * frame->aspect};
}

/* The corners are on the ground, in radii. */
static espy_box padded_box(const espy_frame *frame, espy_dvec min, espy_dvec max, double radius)
{
    espy_dvec origin = espy_widen(frame->origin);
    double height = radius * frame->aspect;
    return (espy_box){espy_narrow(espy_add(
                          origin, (espy_dvec){(min.x - ESPY_TOLERANCE) * radius, (min.y - ESPY_TOLERANCE) * height})),
                      espy_narrow(espy_add(
                          origin, (espy_dvec){(max.x + ESPY_TOLERANCE) * radius, (max.y + ESPY_TOLERANCE) * height}))};
}

espy_box espy_frame_disc_box(const espy_frame *frame, double radius)
{
    return padded_box(frame, (espy_dvec){-1, -1}, (espy_dvec){1, 1}, radius);
}

/* 1 if a wedge holds an axis, going by whether its two sides flank it, and else 0. */
static inline double holds_axis(bool starts_before, bool ends_after, bool reflex)
{
    static const double by_votes[] = {0, 0, 1, 1};
    return by_votes[starts_before + ends_after + reflex];
}

espy_box espy_frame_wedge_box(const espy_frame *frame, espy_dvec first, espy_dvec last, bool reflex, double radius)
{
    espy_dvec a = espy_turn(first, frame->facing), b = espy_turn(last, frame->facing);
    espy_dvec min = {espy_min(espy_min(a.x, b.x), -holds_axis(a.y >= 0, b.y <= 0, reflex)),
                     espy_min(espy_min(a.y, b.y), -holds_axis(a.x <= 0, b.x >= 0, reflex))};
    espy_dvec max = {espy_max(espy_max(a.x, b.x), holds_axis(a.y <= 0, b.y >= 0, reflex)),
                     espy_max(espy_max(a.y, b.y), holds_axis(a.x >= 0, b.x <= 0, reflex))};
    return padded_box(frame, min, max, radius);
}

void espy_frame_narrow_probe(const espy_frame *frame, espy_dvec first, espy_dvec last, double reach, espy_probe *probe)
{
    espy_dvec middle = espy_normalise(espy_add(first, last));
    double blur = ESPY_TOLERANCE * espy_max(frame->aspect, 1);
    probe->point = frame->origin;
    probe->normal = espy_narrow((espy_dvec){-middle.y, middle.x});
    probe->half_width = (float)((espy_cross(first, middle) + blur) * reach);
}
