#include "horizon/tile_contact.h"

typedef struct solid_wedge {
    const espy_frame *frame;
    const espy_blocker *face;
    espy_dvec far_side; /* the direction in which the solid ends, going round from the face */
} solid_wedge;

/* Along an edge that the eye is on, in the frame: toward its second end, unless the eye is at that end. */
static espy_dvec away_along_edge(const espy_frame *frame, espy_edge edge)
{
    return espy_frame_from_world(frame, espy_same(edge.to, frame->origin) ? edge.from : edge.to);
}

static bool end_wedge_at_outer_corner(void *context, const espy_blocker *other)
{
    solid_wedge *wedge = context;
    if (espy_faces_make_outer_corner(wedge->face, other)) wedge->far_side = away_along_edge(wedge->frame, other->edge);
    return true;
}

static double within_half_turn(double bearing)
{
    return fabs(bearing) > ESPY_HALF_TURN ? bearing - copysign(ESPY_FULL_TURN, bearing) : bearing;
}

/* The turn from `first` to `last` is from none to a half, give or take rounding and a full turn. */
static espy_stretch stretch_at_eye(espy_dvec first, espy_dvec last)
{
    double from = espy_bearing_of(first);
    double turn = ESPY_QUARTER_TURN + within_half_turn(espy_bearing_of(last) - from - ESPY_QUARTER_TURN);
    double width = espy_min(espy_max(turn, 0), ESPY_HALF_TURN);
    /* A line that faces the middle is ahead at every bearing within a quarter turn of that. */
    espy_dvec middle = espy_bearing_direction(within_half_turn(from + width / 2));
    return (espy_stretch){from, from + width, espy_scale(middle, 2 * ESPY_AT_EYE)};
}

bool espy_tile_contact(const espy_viewer *viewer, const espy_frame *frame, const espy_blocker *face,
                       espy_stretch *solid)
{
    espy_edge edge = face->edge;
    espy_vec2 eye = frame->origin;
    if (face->solid.kind != ESPY_SOLID_TILE || espy_same(edge.from, edge.to)) return false;
    if (espy_side_of(edge.from, edge.to, eye) != 0) return false;

    espy_dvec along = away_along_edge(frame, edge);
    solid_wedge wedge = {frame, face, espy_scale(along, -1)};
    if (espy_same(edge.from, eye) || espy_same(edge.to, eye))
        espy_blockers_visit_joint(viewer, face, eye, end_wedge_at_outer_corner, &wedge);
    /* Bearings rise toward the left of a direction. */
    bool solid_is_left = (face->solid.side > 0) != espy_same(edge.to, eye);
    *solid = solid_is_left ? stretch_at_eye(along, wedge.far_side) : stretch_at_eye(wedge.far_side, along);
    return true;
}
