#include "referee.h"

#include "../../src/api/checked.h"
#include "../game/require.h"
#include "check.h"
#include "legs.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void describe(const void *subject)
{
    const referee *r = subject;
    fprintf(stderr, "in style %s, seed %" PRIu64 ", frame %" PRIu64 "\n", r->style_name, r->seed, r->frame);
    if (!r->call) return;
    const espy_query *q = &r->call->query;
    const espy_line *line = &r->call->line;
    fprintf(stderr, "after a call of kind %d\n", (int)r->call->kind);
    if (r->call->kind == ASK_QUERY)
        fprintf(stderr, "query: shape {%.9g, %.9g, %.9g, %.9g} at (%.9g, %.9g) facing (%.9g, %.9g)\n", q->shape.range,
                q->shape.aspect, q->shape.fov, q->shape.min_range, q->pose.position.x, q->pose.position.y,
                q->pose.facing.x, q->pose.facing.y);
    const espy_ray *ray = &r->call->ray;
    if (r->call->kind == ASK_RAY)
        fprintf(stderr, "ray: (%.9g, %.9g) to (%.9g, %.9g), radius %.9g, aspect %.9g\n", ray->from.x, ray->from.y,
                ray->to.x, ray->to.y, ray->radius, ray->aspect);
    if (r->call->kind == ASK_LINE)
        fprintf(stderr, "line: (%.9g, %.9g) to (%.9g, %.9g)\n", line->from.x, line->from.y, line->to.x, line->to.y);
}

/* Returns the status that the call should have had. */
static espy_status follow(referee *r, const espy_world *world, const call *c, const espy_unit *old_targets)
{
    model *m = &r->model;
    switch (c->kind) {
    case STEP:
        check_step(m, world, c->dt, old_targets, &r->tally);
        check_state(m, world);
        r->frame++;
        break;
    case SAVE: model_copy(&r->saved_model, m); break;
    case RESTORE:
        model_copy(m, &r->saved_model);
        check_state(m, world);
        break;
    case ASK_QUERY: check_query(m, world, &c->query, c->count); break;
    case ASK_LINE: check_line(m, world, &c->line); break;
    case ASK_RAY: check_ray(m, world, &c->ray, c->count); break;
    case ASK_SENSOR:
        if (!find_sensor(m, c->sensor)) break;
        check_sensor(m, world, find_sensor(m, c->sensor));
        check_fog(m, world, find_sensor(m, c->sensor));
        break;
    default: return model_change(m, c);
    }
    return ESPY_OK;
}

static espy_status perform(game *g, call *c)
{
    referee *r = g->context;
    r->call = c;
    espy_unit *old_targets = c->kind == STEP ? targets_before_step(&r->model, g->world) : NULL;
    uint32_t discards = espy_world_discards(g->world);
    espy_status status = call_library(g->world, g->saved_world, c);
    /* A second failure must discard. But if the step succeeds, only the library knows whether its first try did. */
    bool fails_again = c->kind == STEP && r->model.step_has_failed && status == ESPY_ERROR_MEMORY_LIMIT;
    if (fails_again || espy_world_discards(g->world) != discards) {
        REQUIRE(c->kind == STEP && r->model.step_has_failed);
        legs_on_second_failure(&r->model);
    }
    if (is_for_want_of_memory(status)) {
        REQUIRE(c->kind != STEP || espy_world_events(g->world).count == 0);
        r->model.step_has_failed |= c->kind == STEP;
        check_state(&r->model, g->world);
    } else {
        REQUIRE(follow(r, g->world, c, old_targets) == status);
    }
    free(old_targets);
    r->call = NULL;
    return status;
}

void referee_watch(referee *r, game *g)
{
    *r = (referee){.model = model_create(g->style),
                   .saved_model = model_create(g->style),
                   .style_name = g->style->name,
                   .seed = g->dice.state};
    g->perform = perform;
    g->context = r;
    on_failure(describe, r);
}

void referee_destroy(referee *r)
{
    on_failure(NULL, NULL);
    model_destroy(&r->model);
    model_destroy(&r->saved_model);
}
