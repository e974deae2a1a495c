/* Fitting the tree's shape to a sample of the world as it is now. Nothing that has gone leaves a trace. */
#include "broadphase/build.h"

enum { SAMPLES = 32, FEWEST_TO_GROUP = 256 };

/* Multiples of the golden ratio spread evenly, and fall in step with no pattern in the slots. */
static uint32_t sample_slot(uint32_t sample, uint32_t slot_count)
{
    return slot_count <= SAMPLES ? sample % slot_count
                                 : (uint32_t)((uint64_t)(sample * 0x9E3779B9U) * slot_count >> 32);
}

static void survey_sensors(espy_broadphase *tree, const espy_sensors *sensors)
{
    uint32_t count = 0;
    uint32_t skipped_layers = 0;
    uint64_t aspect_bits = 0;
    uint64_t range_bits = 0;
    for (uint32_t sample = 0; sample < espy_least(sensors->slots.count, SAMPLES); sample++) {
        uint32_t slot = sample_slot(sample, sensors->slots.count);
        if (!(espy_sensors_flags(sensors, slot) & ESPY_SENSOR_ENABLED)) continue;
        const espy_kind *kind = espy_sensors_kind(sensors, slot);
        count++;
        skipped_layers |= ~kind->detects;
        aspect_bits += espy_float_bits(espy_minf(espy_maxf(kind->aspect, 0.25F), 4));
        range_bits += espy_float_bits(kind->range);
    }
    /* With no sensors, layers can only be there for queries to skip. The mean of bits is about the geometric mean. */
    tree->grouping.skipped_layers = count ? skipped_layers : ESPY_ALL_LAYERS;
    tree->tallness = count ? espy_bits_float((uint32_t)(aspect_bits / count)) : 1;
    tree->sensor_range = count ? espy_bits_float((uint32_t)(range_bits / count)) : 0;
}

/* A set of layers earns a group if it is common. Many rare ones are quicker to search together than one by one. */
static void survey_layers(espy_grouping *grouping, const espy_units *units)
{
    uint32_t samples[SAMPLES];
    uint32_t count = 0;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        const espy_body *body = &units->bodies.at[sample_slot(sample, units->slots.count)];
        if (body->flags & ESPY_UNIT_ENABLED)
            samples[count++] = body->layers & ~grouping->skipped_layers ? ESPY_ALL_LAYERS : body->layers;
    }
    for (uint32_t i = 0; i < count && grouping->common_count < ESPY_COMMON_LAYERS; i++) {
        uint32_t earlier = 0;
        for (uint32_t j = 0; j < i; j++) earlier += samples[j] == samples[i];
        if (earlier == count / 5) grouping->common_layers[grouping->common_count++] = samples[i];
    }
}

void espy_survey_world(const espy_upkeep *upkeep)
{
    espy_broadphase *tree = upkeep->tree;
    survey_sensors(tree, upkeep->sensors);
    tree->grouping.common_count = 0;
    if (tree->count >= FEWEST_TO_GROUP) survey_layers(&tree->grouping, upkeep->units);
}

static float median_of(float *values, uint32_t count)
{
    for (uint32_t next = 1; next < count; next++) {
        float value = values[next];
        for (uint32_t i = 0; i < next; i++) {
            float lesser = espy_minf(values[i], value);
            value = espy_maxf(values[i], value);
            values[i] = lesser;
        }
        values[next] = value;
    }
    return count ? values[count / 2] : 0;
}

void espy_survey_moves(const espy_upkeep *upkeep, bool most_are_short)
{
    espy_broadphase *tree = upkeep->tree;
    const espy_units *units = upkeep->units;
    espy_grouping *grouping = &tree->grouping;
    grouping->flow = (espy_vec2){0, 0};
    grouping->long_limit = tree->drift_limit > 0 ? 4 * tree->drift_limit : ESPY_FAR;
    if (most_are_short) return;

    float x[SAMPLES];
    float y[SAMPLES];
    uint32_t count = 0;
    for (uint32_t sample = 0; sample < espy_least(units->slots.count, SAMPLES); sample++) {
        uint32_t slot = sample_slot(sample, units->slots.count);
        if (!(espy_units_flags(units, slot) & ESPY_UNIT_ENABLED)) continue;
        espy_path move = espy_units_path(units, slot);
        x[count] = move.to.x - move.from.x;
        y[count] = move.to.y - move.from.y;
        count++;
    }
    float sorted[SAMPLES];
    espy_vec2 flow;
    flow.x = median_of(memcpy(sorted, x, count * sizeof *x), count);
    flow.y = median_of(memcpy(sorted, y, count * sizeof *y), count);
    if (espy_drift_between(flow, grouping->flow) > tree->drift_limit / 2) grouping->flow = flow;

    /* In a crowd that is fast all round, only a move that stands out is long. */
    for (uint32_t i = 0; i < count; i++) sorted[i] = espy_drift_between((espy_vec2){x[i], y[i]}, grouping->flow);
    grouping->long_limit = espy_maxf(grouping->long_limit, 4 * median_of(sorted, count));
}
