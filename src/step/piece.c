/* The geometry of a piece: turns, cuts that fall between floats, and the rules. */
#include "step/piece.h"

#include "walls/cast.h"

espy_dvec espy_facing_in_piece(espy_player *player, const espy_piece *piece, double time)
{
    if (player->turned_leg != piece->own) {
        const espy_step *step = player->search->step;
        uint32_t carrier = player->timeline.unit;
        espy_dvec from = espy_ground_facing(&piece->kind->sector, step->units->stepped_facings.at[carrier]);
        espy_dvec to = espy_ground_facing(&piece->kind->sector, piece->own->state.facing);
        bool snaps = player->snaps || espy_turn_snaps(from, to, piece->kind->sweep_limit);
        player->turn[0] = snaps ? to : from;
        player->turn[1] = to;
        player->turned_leg = piece->own;
    }
    return espy_facing_during_turn(player->turn[0], player->turn[1], time);
}

void espy_pose_mounted_piece(espy_player *player, espy_piece *piece, espy_piece_end end)
{
    const espy_kind *kind = piece->kind;
    double time = end == ESPY_PIECE_END ? piece->end : piece->begin;
    espy_dvec facing = espy_facing_in_piece(player, piece, time);
    espy_dvec eye = espy_leg_at(piece->own, time);
    if (kind->traits & ESPY_TRAIT_OFFSET) {
        piece->eyes[end] = espy_mount_eye(&kind->mount, kind->aspect, eye, facing);
        eye = espy_widen(piece->eyes[end]);
    }
    espy_dvec offset = espy_sub(espy_leg_at(piece->other, time), eye);
    piece->poses[end].offset = (espy_dvec){offset.x, offset.y * kind->sector.y_scale};
    piece->poses[end].facing = kind->sector.is_cone ? espy_rotated(facing, kind->mount.rotation) : (espy_dvec){1, 0};
}

/* With offsets a and b at the two ends, the squared distance is never below the least of a.a, a.b and b.b. A cone of up
 * to 180 degrees is inside both its edges' lines, and the unit's path bows from its chord as sweep.h says. */
bool espy_piece_is_far(const espy_piece *piece)
{
    const espy_sector *keeping = &piece->kind->keeping;
    const espy_relative_pose *start = &piece->poses[ESPY_PIECE_START];
    const espy_relative_pose *end = &piece->poses[ESPY_PIECE_END];
    const espy_leg_state *state = &piece->other->state;
    double reach = espy_sector_reach(keeping, state->radius + state->outline.extent * espy_max(keeping->y_scale, 1));
    double rim = (keeping->range + reach) * 1.002;
    double least_square = espy_min(espy_dot(start->offset, start->offset), espy_dot(end->offset, end->offset));
    if (espy_min(least_square, espy_dot(start->offset, end->offset)) > rim * rim) return true;
    if (keeping->cos_half < 0) return false;

    espy_dvec from = espy_along(start->facing, start->offset);
    espy_dvec to = espy_along(end->facing, end->offset);
    double left = espy_min(from.y * keeping->cos_half - from.x * keeping->sin_half,
                           to.y * keeping->cos_half - to.x * keeping->sin_half);
    double right = espy_min(-from.y * keeping->cos_half - from.x * keeping->sin_half,
                            -to.y * keeping->cos_half - to.x * keeping->sin_half);
    espy_dvec chord = espy_sub(end->facing, start->facing);
    espy_dvec move = espy_sub(end->offset, start->offset);
    double turn = 1.6 * (fabs(chord.x) + fabs(chord.y)); /* an arc is at most pi / 2 times its chord */
    double travel = fabs(move.x) + fabs(move.y);
    double bow = espy_bow(turn, rim + travel, travel);
    return espy_max(left, right) > reach + bow + 0.002 * rim + 1e-12 * travel;
}

static float float_beside(float rounded, double exact)
{
    return rounded == exact ? rounded : nextafterf(rounded, exact > rounded ? ESPY_FAR : -ESPY_FAR);
}

static bool is_reached_from(const espy_viewer *viewer, espy_vec2 from, espy_vec2 place)
{
    return espy_blockers_cast(viewer, (espy_path){from, place}).wall == ESPY_NONE;
}

/* A third of the way is not exact in doubles either. Rounding off the last few bits of the leg's travel keeps a cut
 * that is truly at a float from seeming to be just behind a wall there. */
static espy_dvec place_of_cut(const espy_timed_leg *leg, double time)
{
    espy_dvec place = espy_leg_at(leg, time);
    if (time <= leg->begin || time >= leg->end) return place;
    espy_dvec travel = espy_between(leg->path.from, leg->path.to);
    espy_dvec coarse = {8 * fabs(travel.x), 8 * fabs(travel.y)};
    return espy_sub(espy_add(place, coarse), coarse);
}

/* Walls are tested against floats, and a cut may fall between them. The nearest might be on or across a wall that the
 * leg runs along. So of the four about the cut, this takes one that casts from the leg's ends can reach. */
static espy_vec2 place_for_sight(espy_viewer viewer, const espy_timed_leg *leg, double time)
{
    espy_dvec exact = place_of_cut(leg, time);
    espy_vec2 nearest = espy_flush_point(espy_narrow(exact));
    if (nearest.x == exact.x && nearest.y == exact.y) return nearest;
    espy_vec2 other = espy_flush_point((espy_vec2){float_beside(nearest.x, exact.x), float_beside(nearest.y, exact.y)});
    espy_vec2 places[] = {nearest, {other.x, nearest.y}, {nearest.x, other.y}, other};
    espy_vec2 best = nearest;
    int most_ends = 0;
    viewer.begin = time;
    viewer.end = time;
    for (const espy_vec2 *place = places; place < places + 4 && most_ends < 2; place++) {
        int ends = is_reached_from(&viewer, leg->path.from, *place) + is_reached_from(&viewer, leg->path.to, *place);
        if (ends <= most_ends) continue;
        best = *place;
        most_ends = ends;
    }
    return best;
}

static espy_path path_for_sight(const espy_viewer *viewer, const espy_timed_leg *leg, const espy_piece *piece)
{
    return (espy_path){place_for_sight(*viewer, leg, piece->begin), place_for_sight(*viewer, leg, piece->end)};
}

/* The pair, with no paths or viewer yet. */
static espy_pair pair_of_piece(const espy_player *player, const espy_piece *piece)
{
    const espy_step *step = player->search->step;
    const espy_leg_state *state = &piece->other->state;
    espy_pair pair = {.kind = piece->kind, .radius = state->radius, .has_outlines = espy_piece_has_outlines(piece)};
    if (!pair.has_outlines) return pair;
    pair.corners = espy_kinds_corners(&step->sensors->kinds, piece->kind);
    pair.footprint =
        espy_footprint_of_body(step->units, state->outline, &state->facing, state->radius, piece->kind->sector.y_scale);
    return pair;
}

bool espy_outlines_are_kept_at(const espy_player *player, const espy_piece *piece, espy_piece_end end)
{
    espy_pair pair = pair_of_piece(player, piece);
    return espy_outlines_touch(&pair, &piece->kind->keeping, &piece->poses[end]);
}

espy_ruling espy_rule_on_piece(const espy_player *player, const espy_piece *piece, uint32_t unit, bool is_held)
{
    const espy_step *step = player->search->step;
    espy_pair pair = pair_of_piece(player, piece);
    espy_viewer viewer;
    if (espy_piece_has_walls(player, piece)) {
        viewer =
            espy_viewer_now(step->walls, step->find_edges,
                            espy_layers_that_hide(piece->kind->blocked_by, piece->other->state.seen_over),
                            espy_slots_index(&step->units->slots, player->timeline.unit),
                            espy_slots_index(&step->units->slots, unit), espy_units_index(step->units, piece->ignores));
        viewer.begin = piece->begin;
        viewer.end = piece->end;
        pair.viewer = &viewer;
        pair.eye = piece->kind->traits & ESPY_TRAIT_OFFSET
                       ? (espy_path){piece->eyes[ESPY_PIECE_START], piece->eyes[ESPY_PIECE_END]}
                       : path_for_sight(&viewer, piece->own, piece);
        pair.target = path_for_sight(&viewer, piece->other, piece);
    }
    return espy_apply_rules_between(&pair, piece->poses, is_held ? ESPY_HELD : ESPY_NOT_HELD);
}
