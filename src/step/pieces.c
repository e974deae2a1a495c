/* Playing a pair that has legs. The step is cut wherever either side begins a leg, and the rules are applied to each
 * piece in turn.
 *
 * Only whether the pair is held carries over a cut, and it can be held only if it ends a piece touching the shape that
 * keeps it. So its pieces fall into chains, each of which goes on for as long as that is so. A chain starts unheld, or
 * at time 0 from the held list, and owes nothing to any other.
 *
 * Invariant: a search may offer pieces in any order, and must offer each in which the pair touches that shape. A piece
 * is played only with its chain, when the first of that is offered. So the work is in proportion to the pieces offered,
 * and nothing is listed or sorted. */
#include "step/legs.h"

#include "step/judge.h"

typedef struct pair_piece {
    const espy_timed_leg *own, *other; /* the carrier's leg and the unit's */
    double begin, end;
    const espy_kind *kind;
    espy_unit ignores;
} pair_piece;

ESPY_INLINE pair_piece piece_of_legs(const espy_player *player, const espy_timed_leg *own, const espy_timed_leg *other)
{
    const espy_sensors *sensors = player->search->step->sensors;
    pair_piece piece = {own, other, espy_max(own->begin, other->begin), espy_min(own->end, other->end), NULL, {0, 0}};
    const espy_past_settings *past =
        sensors->past_count ? espy_legs_settings(sensors, player->sensor, own->serial) : NULL;
    piece.kind = espy_kind_of_settings(sensors, player->sensor, past);
    if (piece.kind->settings.ignores_one)
        piece.ignores = past ? past->ignores : sensors->details.at[player->sensor].ignores;
    return piece;
}

/* The unit's handle may be stale by now, and it is still the one that is ignored. */
ESPY_INLINE bool piece_detects(const espy_player *player, const pair_piece *piece, uint32_t unit)
{
    if (!(piece->other->state.layers & piece->kind->detects)) return false;
    if (!piece->ignores.generation) return true;
    espy_unit handle = espy_units_handle(player->search->step->units, unit);
    return !ESPY_SAME_HANDLE(handle, piece->ignores);
}

/* The direction at a fraction of a steady turn. Over a 512th of half a circle, a chord strays from that by 1e-8. */
static espy_dvec facing_during_turn(espy_dvec from, espy_dvec to, double fraction)
{
    enum { HALVINGS = 9 };
    if (fraction == 0) return from;
    if (fraction == 1) return to;
    for (int i = 0; i < HALVINGS; i++) {
        espy_dvec middle = espy_normalise(espy_add(from, to));
        fraction *= 2;
        if (fraction < 1) {
            to = middle;
        } else {
            from = middle;
            fraction -= 1;
        }
    }
    return espy_normalise(espy_add(espy_scale(from, 1 - fraction), espy_scale(to, fraction)));
}

static espy_dvec facing_in_piece(const espy_player *player, const pair_piece *piece, double time)
{
    const espy_step *step = player->search->step;
    const espy_sector *sector = &piece->kind->sector;
    uint32_t carrier = player->timeline.unit;
    espy_path turn = {step->units->stepped_facings.at[carrier], piece->own->state.facing};
    espy_dvec last = espy_ground_facing(sector, turn.to);
    if (time == 1 || espy_same(turn.from, turn.to) || espy_units_flags(step->units, carrier) & ESPY_UNIT_PLACED ||
        espy_sensor_snaps(piece->kind, espy_sensors_flags(step->sensors, player->sensor), turn))
        return last;
    return facing_during_turn(espy_ground_facing(sector, turn.from), last, time);
}

ESPY_INLINE espy_relative_pose pose_in_piece(const espy_player *player, const pair_piece *piece, double time)
{
    const espy_sector *sector = &piece->kind->sector;
    espy_dvec offset = espy_sub(espy_leg_at(piece->other, time), espy_leg_at(piece->own, time));
    return (espy_relative_pose){{offset.x, offset.y * sector->y_scale},
                                sector->is_cone ? facing_in_piece(player, piece, time) : (espy_dvec){1, 0}};
}

ESPY_INLINE bool is_kept_at(const pair_piece *piece, const espy_relative_pose *pose)
{
    const espy_sector *keeping = &piece->kind->keeping;
    return espy_sector_touches(keeping, pose->facing, pose->offset,
                               espy_sector_reach(keeping, piece->other->state.radius));
}

static float float_beside(float rounded, double exact)
{
    return rounded == exact ? rounded : nextafterf(rounded, exact > rounded ? ESPY_FAR : -ESPY_FAR);
}

/* Walls are tested against floats, and a cut may fall between them. The nearest might be across a wall that the leg
 * runs along, so this takes the first of the four about the cut that both of the leg's ends can see. */
static espy_vec2 place_for_sight(const espy_viewer *viewer, const espy_timed_leg *leg, double time)
{
    espy_dvec exact = espy_leg_at(leg, time);
    espy_vec2 near = espy_flush_point(espy_narrow(exact));
    if (near.x == exact.x && near.y == exact.y) return near;
    espy_vec2 far = espy_flush_point((espy_vec2){float_beside(near.x, exact.x), float_beside(near.y, exact.y)});
    espy_vec2 places[] = {near, {far.x, near.y}, {near.x, far.y}, far};
    for (const espy_vec2 *place = places; place < places + 4; place++)
        if (espy_blockers_clear(viewer, leg->path.from, *place) && espy_blockers_clear(viewer, *place, leg->path.to))
            return *place;
    return near;
}

static espy_path path_for_sight(const espy_viewer *viewer, const espy_timed_leg *leg, const pair_piece *piece)
{
    return (espy_path){place_for_sight(viewer, leg, piece->begin), place_for_sight(viewer, leg, piece->end)};
}

ESPY_INLINE bool stays_beyond(double from, double to, double reach)
{
    return (int)(espy_min(from, to) > reach) | (espy_max(from, to) < -reach);
}

ESPY_INLINE espy_ruling rule_on_piece(const espy_player *player, const pair_piece *piece, uint32_t unit,
                                      const espy_relative_pose *poses, bool is_held)
{
    const espy_step *step = player->search->step;
    espy_pair pair = {.kind = piece->kind, .radius = piece->other->state.radius};
    double reach = 1.01 * ((double)piece->kind->range + pair.radius);
    if (!is_held && (stays_beyond(poses[0].offset.x, poses[1].offset.x, reach) ||
                     stays_beyond(poses[0].offset.y, poses[1].offset.y, reach)))
        return (espy_ruling){0};
    espy_viewer viewer;
    if (piece->kind->blocked_by && step->walls->tree.count) {
        viewer = (espy_viewer){step->walls,
                               step->find_edges,
                               piece->kind->blocked_by,
                               espy_slots_index(&step->units->slots, player->timeline.unit),
                               espy_slots_index(&step->units->slots, unit),
                               espy_units_index(step->units, piece->ignores)};
        pair.viewer = &viewer;
        pair.eye = path_for_sight(&viewer, piece->own, piece);
        pair.target = path_for_sight(&viewer, piece->other, piece);
    }
    return espy_apply_rules_between(&pair, poses, is_held ? ESPY_HELD : ESPY_NOT_HELD);
}

/* What a chain carries from piece to piece. */
typedef struct piece_chain {
    espy_player *player;
    const espy_timeline *target;
    bool is_held;
    uint32_t flags; /* for its outcomes */
} piece_chain;

ESPY_INLINE void add_piece_outcome(const piece_chain *chain, double time, uint32_t kind)
{
    espy_add_outcome(chain->player->search, chain->player->sensor, espy_outcome_key(time, chain->target->unit, kind));
}

ESPY_INLINE void cut_contact(piece_chain *chain, double time, espy_outcome_kind reason)
{
    if (chain->is_held) add_piece_outcome(chain, time, reason | chain->flags | ESPY_OUTCOME_AT_CUT);
    chain->is_held = false;
}

ESPY_INLINE double time_in_step(const pair_piece *piece, double time)
{
    return time >= 1 ? piece->end : piece->begin + time * (piece->end - piece->begin);
}

ESPY_INLINE bool is_at_cut(const pair_piece *piece, double time)
{
    return espy_outcome_key(time, 0, 0) == espy_outcome_key(piece->begin, 0, 0);
}

ESPY_INLINE void report_ruling(piece_chain *chain, const pair_piece *piece, const espy_ruling *ruling)
{
    const espy_timeline *own = &chain->player->timeline;
    bool is_wiped = own->is_gone || piece->own < own->legs + own->last_reset;
    chain->flags = (chain->flags & ESPY_OUTCOME_PASSING) | (is_wiped ? ESPY_OUTCOME_WIPED : 0);
    if (ruling->enters) {
        double time = time_in_step(piece, ruling->enter_time);
        add_piece_outcome(chain, time, ESPY_OUTCOME_ENTER | (is_at_cut(piece, time) ? ESPY_OUTCOME_AFTER_CUT : 0));
        chain->flags |= ESPY_OUTCOME_PASSING;
        chain->player->has_entered |= !is_wiped;
    }
    if (ruling->exits) {
        double time = time_in_step(piece, ruling->exit_time);
        uint32_t order = ruling->enters ? ESPY_OUTCOME_AFTER_CUT : ESPY_OUTCOME_AT_CUT;
        add_piece_outcome(chain, time, ruling->reason | chain->flags | (is_at_cut(piece, time) ? order : 0));
    }
    chain->is_held = ruling->is_held;
}

ESPY_INLINE bool is_last_leg(const espy_timeline *timeline, const espy_timed_leg *leg)
{
    return leg + 1 == timeline->legs + timeline->count;
}

/* The reason that comes first, of two sides' that may have gone. */
ESPY_INLINE espy_outcome_kind reason_for_going(const espy_timeline *own, bool own_goes, const espy_timeline *other,
                                               bool other_goes)
{
    bool is_removed =
        (own_goes && own->reason == ESPY_OUTCOME_REMOVED) || (other_goes && other->reason == ESPY_OUTCOME_REMOVED);
    return is_removed ? ESPY_OUTCOME_REMOVED : ESPY_OUTCOME_DISABLED;
}

static void play_chain(piece_chain chain, const espy_timed_leg *own, const espy_timed_leg *other)
{
    espy_player *player = chain.player;
    const espy_timeline *target = chain.target;
    for (;;) {
        pair_piece piece = piece_of_legs(player, own, other);
        if (!piece_detects(player, &piece, target->unit)) {
            cut_contact(&chain, piece.begin, ESPY_OUTCOME_FILTERED);
            return;
        }
        espy_relative_pose poses[2] = {pose_in_piece(player, &piece, piece.begin),
                                       pose_in_piece(player, &piece, piece.end)};
        espy_ruling ruling = rule_on_piece(player, &piece, target->unit, poses, chain.is_held);
        report_ruling(&chain, &piece, &ruling);
        if (!chain.is_held && !is_kept_at(&piece, &poses[1])) return;

        bool own_ends = own->end == piece.end;
        bool other_ends = other->end == piece.end;
        bool own_goes = own_ends && is_last_leg(&player->timeline, own) && player->timeline.is_gone;
        bool other_goes = other_ends && is_last_leg(target, other) && target->is_gone;
        if (own_goes || other_goes) {
            cut_contact(&chain, piece.end, reason_for_going(&player->timeline, own_goes, target, other_goes));
            return;
        }
        bool own_goes_on = own_ends && !is_last_leg(&player->timeline, own);
        bool other_goes_on = other_ends && !is_last_leg(target, other);
        if (!own_goes_on && !other_goes_on) break;
        own += own_goes_on;
        other += other_goes_on;
        if ((own_goes_on && own->follows_reset) || (other_goes_on && other->follows_reset))
            cut_contact(&chain, piece.end, ESPY_OUTCOME_DISABLED);
    }
    player->ends_holding |= chain.is_held;
}

void espy_play_held(espy_player *player, const espy_timeline *target)
{
    const espy_sensors *sensors = player->search->step->sensors;
    const espy_timeline *own = &player->timeline;
    piece_chain chain = {player, target, true, 0};
    if (!own->count || !target->count) {
        cut_contact(&chain, 0, reason_for_going(own, !own->count, target, !target->count));
        return;
    }
    bool is_restarted = espy_sensors_flags(sensors, player->sensor) & ESPY_SENSOR_RESET &&
                        sensors->details.at[player->sensor].history.is_restarted;
    if (is_restarted || own->legs->follows_reset || target->legs->follows_reset)
        cut_contact(&chain, 0, ESPY_OUTCOME_DISABLED);
    play_chain(chain, own->legs, target->legs);
}

/* Two legs that only meet at an instant make a piece if that is the end of the step, and both sides are there. */
static bool is_a_piece(const espy_timeline *own, const espy_timeline *target, const pair_piece *piece)
{
    if (piece->begin < piece->end) return true;
    return piece->end == 1 && is_last_leg(own, piece->own) && is_last_leg(target, piece->other) && !own->is_gone &&
           !target->is_gone;
}

void espy_play_legs(espy_player *player, uint32_t own_leg, const espy_timeline *target, uint32_t target_leg)
{
    pair_piece piece = piece_of_legs(player, &player->timeline.legs[own_leg], &target->legs[target_leg]);
    if (target->unit == player->timeline.unit || !is_a_piece(&player->timeline, target, &piece)) return;
    if (piece.begin == 0) {
        if (espy_sensor_holds_slot(player->search->step, player->sensor, target->unit)) return;
    } else {
        pair_piece before = piece_of_legs(player, piece.own - (piece.own->begin == piece.begin),
                                          piece.other - (piece.other->begin == piece.begin));
        espy_relative_pose pose = pose_in_piece(player, &before, before.end);
        if (piece_detects(player, &before, target->unit) && is_kept_at(&before, &pose)) return;
    }
    play_chain((piece_chain){player, target, false, 0}, piece.own, piece.other);
}
