#include "store/units.h"

#include "geometry/angle.h"

espy_columns espy_units_columns(const espy_units *units)
{
    return (espy_columns){{ESPY_COLUMN(units->positions), ESPY_COLUMN(units->stepped_positions),
                           ESPY_COLUMN(units->facings), ESPY_COLUMN(units->stepped_facings), ESPY_COLUMN(units->bodies),
                           ESPY_COLUMN(units->labels), ESPY_COLUMN(units->stepped_priorities),
                           ESPY_COLUMN(units->seen_over), ESPY_COLUMN(units->presences), ESPY_COLUMN(units->changes),
                           ESPY_COLUMN(units->leg_lists), ESPY_COLUMN(units->outlines)}};
}

void espy_units_note_change(espy_units *units, uint32_t slot)
{
    espy_body *body = &units->bodies.at[slot];
    if (body->flags & ESPY_UNIT_CHANGED) return;
    body->flags |= ESPY_UNIT_CHANGED;
    units->changes.at[slot] = (espy_unit_change){units->stepped_positions.at[slot], body->radius, body->layers, {0}};
    espy_slots_touch(&units->slots, slot);
    if (!units->any_outlined || !(body->flags & ESPY_UNIT_STEPPED)) return;
    units->changes.at[slot].stepped_outline = units->outlines.at[slot];
    espy_outlines_take(&units->body_outlines, units->outlines.at[slot].id);
}

static espy_unit_outline outline_of_def(const espy_units *units, const espy_unit_def *def)
{
    uint32_t id = espy_outline_id(def->body);
    float extent = id == ESPY_NO_OUTLINE ? 0 : espy_outline_at(&units->body_outlines, id)->extent;
    return (espy_unit_outline){id, def->body_turns, extent};
}

static void replace_outline(espy_units *units, uint32_t slot, espy_unit_outline outline)
{
    uint32_t old_id = units->outlines.at[slot].id;
    units->outlines.at[slot] = outline;
    if (outline.id == old_id) return;
    espy_outlines_take(&units->body_outlines, outline.id);
    espy_outlines_release(&units->body_outlines, old_id);
    units->outlined_count += (outline.id != ESPY_NO_OUTLINE) - (old_id != ESPY_NO_OUTLINE);
    units->any_outlined = true;
}

static void set_seen_over(espy_units *units, uint32_t slot, uint32_t layers)
{
    units->seen_over.at[slot] = layers;
    units->low_layers |= layers;
}

uint32_t espy_units_add(espy_units *units, espy_vec2 position, const espy_unit_def *def)
{
    uint32_t slot = espy_slots_take(&units->slots);
    units->bodies.at[slot] = (espy_body){espy_flush(def->radius), def->layers, ESPY_NONE, ESPY_UNIT_ENABLED};
    units->labels.at[slot] =
        (espy_unit_label){def->user_data, espy_slots_generation(&units->slots, slot), def->priority};
    units->stepped_priorities.at[slot] = def->priority;
    float visibility = espy_flush(def->visibility);
    units->presences.at[slot] = (espy_presence){.visibility = visibility, .stepped_visibility = visibility};
    units->may_have_invisible |= visibility == 0;
    set_seen_over(units, slot, def->seen_over);
    units->outlines.at[slot] = (espy_unit_outline){0};
    replace_outline(units, slot, outline_of_def(units, def));
    units->facings.at[slot] = espy_tidy_direction(def->facing, (espy_vec2){1, 0});
    units->stepped_facings.at[slot] = units->facings.at[slot];
    units->stepped_positions.at[slot] = espy_flush_point(position);
    espy_units_place(units, slot, position);
    return slot;
}

void espy_units_show(espy_units *units, uint32_t slot, float visibility)
{
    espy_presence *presence = &units->presences.at[slot];
    float flushed = espy_flush(visibility);
    if (flushed == presence->visibility) return;
    units->any_shown_or_hidden |= flushed == 0 || presence->visibility == 0;
    units->may_have_invisible |= flushed == 0;
    units->new_visibilities |= espy_watch_bit(espy_slots_index(&units->slots, slot));
    presence->visibility = flushed;
}

bool espy_units_set(espy_units *units, uint32_t slot, const espy_unit_def *def)
{
    espy_unit_label *label = &units->labels.at[slot];
    label->user_data = def->user_data;
    units->any_new_priority |= espy_float_bits(def->priority) != espy_float_bits(label->priority);
    label->priority = def->priority;
    espy_units_show(units, slot, def->visibility);
    units->facings.at[slot] = espy_tidy_direction(def->facing, units->facings.at[slot]);
    units->any_turned = true;

    espy_body *body = &units->bodies.at[slot];
    espy_unit_outline outline = outline_of_def(units, def);
    bool is_change = espy_flush(def->radius) != body->radius || def->layers != body->layers ||
                     def->seen_over != espy_units_seen_over(units, slot) ||
                     !espy_same_outline(outline, units->outlines.at[slot]);
    if (is_change) espy_units_note_change(units, slot);
    replace_outline(units, slot, outline);
    body->radius = espy_flush(def->radius);
    body->layers = def->layers;
    set_seen_over(units, slot, def->seen_over);
    return is_change;
}

void espy_units_place(espy_units *units, uint32_t slot, espy_vec2 position)
{
    espy_units_note_change(units, slot);
    units->positions.at[slot] = espy_flush_point(position);
    units->changes.at[slot].start = units->positions.at[slot];
    if (!(units->bodies.at[slot].flags & ESPY_UNIT_ENABLED)) units->presences.at[slot].life++;
    units->bodies.at[slot].flags |= ESPY_UNIT_ENABLED | ESPY_UNIT_PLACED;
}

void espy_units_disable(espy_units *units, uint32_t slot)
{
    espy_units_note_change(units, slot);
    units->bodies.at[slot].flags &= ~(uint32_t)ESPY_UNIT_ENABLED;
    units->bodies.at[slot].flags |= ESPY_UNIT_RESET;
    units->any_reset = true;
}

void espy_units_remove(espy_units *units, uint32_t slot)
{
    espy_body *body = &units->bodies.at[slot];
    ESPY_ASSERT(!(body->flags & ESPY_UNIT_ENABLED) && body->first_sensor == ESPY_NONE);
    espy_slots_kill(&units->slots, slot);
    if (units->outlined_count) replace_outline(units, slot, (espy_unit_outline){0});
    /* One that may have events keeps its slot until the step has given them. */
    if (body->flags & (ESPY_UNIT_STEPPED | ESPY_UNIT_LEGS)) {
        body->flags |= ESPY_UNIT_REMOVED;
        return;
    }
    body->flags = 0;
    espy_slots_release(&units->slots, slot);
}

static void settle_visibilities(espy_units *units)
{
    bool has_invisible = false;
    for (uint32_t slot = 0; slot < units->slots.count; slot++) {
        espy_presence *presence = &units->presences.at[slot];
        presence->stepped_visibility = presence->visibility;
        if (presence->visibility == 0) has_invisible |= espy_slots_is_live(&units->slots, slot);
    }
    units->may_have_invisible = has_invisible;
    units->any_shown_or_hidden = false;
    units->new_visibilities = 0;
}

static void release_past_outlines(espy_units *units)
{
    ESPY_EACH_TOUCHED (slot, &units->slots)
        espy_outlines_release(&units->body_outlines, units->changes.at[slot].stepped_outline.id);
    espy_outlines_settle(&units->body_outlines);
    units->any_outlined = units->outlined_count > 0;
}

void espy_units_settle(espy_units *units)
{
    if (units->any_outlined) release_past_outlines(units);
    ESPY_EACH_TOUCHED (slot, &units->slots) {
        espy_body *body = &units->bodies.at[slot];
        espy_slots_untouch(&units->slots, slot);
        if (body->flags & ESPY_UNIT_PLACED) units->presences.at[slot].stepped_life = units->presences.at[slot].life;
        if (body->flags & ESPY_UNIT_REMOVED) espy_slots_release(&units->slots, slot);
        body->flags &= ESPY_UNIT_ENABLED | ESPY_UNIT_REFILED;
        if (body->flags & ESPY_UNIT_ENABLED) body->flags |= ESPY_UNIT_STEPPED;
    }

    units->leg_count = 0;
    units->with_legs = 0;

    uint32_t count = units->slots.count;
    if (!count) return;
    memcpy(units->stepped_positions.at, units->positions.at, count * sizeof(espy_vec2));
    if (units->any_turned) memcpy(units->stepped_facings.at, units->facings.at, count * sizeof(espy_vec2));
    if (units->any_new_priority)
        for (uint32_t slot = 0; slot < count; slot++)
            units->stepped_priorities.at[slot] = units->labels.at[slot].priority;
    if (units->new_visibilities) settle_visibilities(units);
    units->any_turned = false;
    units->any_new_priority = false;
    units->any_reset = false;
}
