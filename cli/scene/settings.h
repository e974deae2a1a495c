/* The settings that a unit, sensor or wall starts with and that `set` changes. Each is one row in settings.c. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "scene/stage.h"

/* Like read_object. The keys are those `before`, then the settings of this kind of thing, then those `after`. */
bool read_object_with_settings(field object, const char *const *before, thing_kind kind, const char *const *after,
                               size_t required);

/* Each changes in `def` only what the object has a key for. */
bool read_unit_settings(stage *s, const field *object, espy_unit_def *def);
bool read_sensor_settings(stage *s, const field *object, espy_sensor_def *def);
bool read_wall_settings(stage *s, const field *object, espy_wall_def *def);

#endif
