/* What happened in the last step. */
#ifndef ESPY_EVENTS_H
#define ESPY_EVENTS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The kinds of event. */
typedef enum espy_event_type {
    ESPY_ENTER = 1, /* the sensor now holds the unit */
    ESPY_EXIT,      /* it no longer does */
    ESPY_ALERT,     /* its awareness reached 1, by its meter for the unit */
    ESPY_CALM,      /* its awareness is back at 0 */
    ESPY_NOTICED,   /* its meter for the unit has filled; only with `meter_events` */
    ESPY_FORGOTTEN  /* that meter is empty again; likewise */
} espy_event_type;

/* Why a unit exited. */
typedef enum espy_reason {
    ESPY_NO_REASON = 0, /* the event is not an exit */
    ESPY_LEFT,          /* it went out of range */
    ESPY_HIDDEN,        /* a wall came between them */
    ESPY_REMOVED,       /* the unit, the sensor or its carrier was removed */
    ESPY_DISABLED,      /* one of those was disabled, even if it was enabled again */
    ESPY_FILTERED       /* layers, `excludes` or `ignores` now rule the unit out */
} espy_reason;

/* One event. Its handles and user data are there even if the sensor or unit has been removed, as it may be for an
 * enter. */
typedef struct espy_event {
    uint16_t type;        /* what happened, as an espy_event_type */
    uint16_t reason;      /* why the unit exited, as an espy_reason */
    float time;           /* from 0 to 1 within the step; 1 for all but enters and exits */
    espy_sensor sensor;   /* the one that it happened to */
    espy_unit unit;       /* null for calm */
    uint64_t sensor_data; /* the sensor's user data */
    uint64_t unit_data;   /* the unit's user data */
} espy_event;

/* Events by sensor in handle order; within a sensor by time, then by unit. After its enters and exits come
 * forgotten, noticed, calm and alert, in that order. */
typedef struct espy_events {
    const espy_event *items;
    size_t count;
} espy_events;

/* The last step's events. They stay valid until the next step, whatever else changes. None for NULL. */
ESPY_API espy_events espy_world_events(const espy_world *world);

/* "enter", "exit", "alert", "calm", "noticed", "forgotten" or "unknown". It takes an int, so that C++ can pass an
 * event's `type` with no cast. */
ESPY_API const char *espy_event_type_name(int type);

/* "none", "left", "hidden", "removed", "disabled", "filtered" or "unknown", for an event's `reason`. */
ESPY_API const char *espy_reason_name(int reason);

#ifdef __cplusplus
}
#endif

#endif
