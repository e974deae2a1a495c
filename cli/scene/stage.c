#include "scene/stage.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

espy_status stage_open(stage *s)
{
    s->index_by_name = allocated(json_object());
    return espy_world_create(NULL, &s->world);
}

void stage_close(stage *s)
{
    espy_world_destroy(s->world);
    json_decref(s->index_by_name);
    free(s->things.items);
}

espy_status stage_copy(stage *to, const stage *from)
{
    to->things.count = 0;
    for (size_t i = 0; i < from->things.count; i++) LIST_ADD(to->things, from->things.items[i]);
    json_decref(to->index_by_name);
    to->index_by_name = allocated(json_copy(from->index_by_name));
    to->unit_layers = from->unit_layers;
    to->wall_layers = from->wall_layers;
    to->step = from->step;
    return espy_world_copy(to->world, from->world);
}

void stage_tell(const stage *s, change c)
{
    if (s->listen) s->listen(s->listener, s, c);
}

const char *kind_name(thing_kind kind)
{
    if (kind == THING_UNIT) return "unit";
    return kind == THING_SENSOR ? "sensor" : "wall";
}

bool stage_has(const stage *s, const thing *t)
{
    if (t->kind == THING_UNIT) return espy_unit_exists(s->world, t->unit);
    return t->kind == THING_SENSOR ? espy_sensor_exists(s->world, t->sensor) : espy_wall_exists(s->world, t->wall);
}

thing *stage_name(stage *s, field name, thing_kind kind)
{
    thing fresh = {.kind = kind};
    if (!read_name(name, &fresh.name)) return NULL;
    const json_t *taken = json_object_get(s->index_by_name, fresh.name);
    if (taken) {
        const thing *earlier = &s->things.items[json_integer_value(taken)];
        complain(name, "\"%s\" is already the name of a %s%s", fresh.name, kind_name(earlier->kind),
                 stage_has(s, earlier) ? "" : ", though it was removed; disable and enable a unit to reuse it");
        return NULL;
    }
    json_object_set_new_nocheck(s->index_by_name, fresh.name, json_integer((json_int_t)s->things.count));
    LIST_ADD(s->things, fresh);
    return &s->things.items[s->things.count - 1];
}

static void complain_of_name(const stage *s, field at, const char *name, thing_kind kinds)
{
    spelling guess = {.word = name};
    for (size_t i = 0; i < s->things.count; i++)
        if (s->things.items[i].kind & kinds) spelling_consider(&guess, s->things.items[i].name);
    if (guess.meant)
        complain(at, "unknown name \"%s\"; did you mean \"%s\"?", name, guess.meant);
    else
        complain(at, "unknown name \"%s\"; no %s has it at this point", name,
                 kinds == THING_ANY ? "unit, sensor or wall" : kind_name(kinds));
}

thing *stage_find(stage *s, field name, thing_kind kinds)
{
    const char *text = "";
    if (!read_name(name, &text)) return NULL;
    const json_t *index = json_object_get(s->index_by_name, text);
    if (!index) {
        complain_of_name(s, name, text, kinds);
        return NULL;
    }
    thing *found = &s->things.items[json_integer_value(index)];
    if (!(found->kind & kinds))
        complain(name, "\"%s\" is a %s, not a %s", text, kind_name(found->kind), kind_name(kinds));
    else if (!stage_has(s, found))
        complain(name, "the %s \"%s\" has been removed", kind_name(found->kind), text);
    else
        return found;
    return NULL;
}

bool add_layer(layer_names *layers, field at, const char *name, uint32_t *mask)
{
    size_t bit = 0;
    while (bit < layers->count && strcmp(layers->names[bit], name) != 0) bit++;
    if (bit == MAX_LAYERS)
        return REFUSE(at, "\"%s\" is one layer too many; a scene has at most %d for units and %d for walls", name,
                      MAX_LAYERS, MAX_LAYERS);
    if (bit == layers->count) layers->names[layers->count++] = name;
    *mask |= UINT32_C(1) << bit;
    return true;
}
