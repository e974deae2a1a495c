/* The text of the public enums. */
#include <espy/espy.h>

const char *espy_version(void) { return ESPY_VERSION; }

const char *espy_status_message(espy_status status)
{
    switch (status) {
    case ESPY_OK: return "no error";
    case ESPY_ERROR_NULL: return "a required pointer is null";
    case ESPY_ERROR_DEF: return "the struct must start from its defaults function";
    case ESPY_ERROR_HANDLE: return "the handle is null, stale or not from this world";
    case ESPY_ERROR_POSITION: return "a position must be finite, with x and y from -1e9 to 1e9";
    case ESPY_ERROR_DIRECTION: return "a direction must be finite, and a cone, beam or zone needs one that is not zero";
    case ESPY_ERROR_RADIUS: return "radius must be from 0 to 1e9";
    case ESPY_ERROR_RANGE: return "range must be from 1e-6 to 1e9";
    case ESPY_ERROR_ASPECT: return "aspect must be from 0.001 to 1000";
    case ESPY_ERROR_FOV: return "fov must be above 0 and at most 360 degrees";
    case ESPY_ERROR_MIN_RANGE: return "min_range must be at least 0 and below range";
    case ESPY_ERROR_MAX_SWEEP: return "max_sweep must be at least 0 and below 180 degrees";
    case ESPY_ERROR_EXIT_MARGIN: return "exit_margin must be from 0 to 1e9";
    case ESPY_ERROR_TIME: return "a time must be finite and at least 0";
    case ESPY_ERROR_PRIORITY: return "priority must be finite";
    case ESPY_ERROR_SIGHT: return "the sight is not a member of espy_sight";
    case ESPY_ERROR_CHOICE: return "choice must be nearest, farthest, held longest, highest or lowest";
    case ESPY_ERROR_POINTS: return "a wall needs at least two points";
    case ESPY_ERROR_TILE_MAP:
        return "a tile map or grid needs from 1 to 67,108,864 cells, and axes that are not parallel";
    case ESPY_ERROR_ATTACHED:
        return "an attached wall needs an owner, and `attached` cannot change once a wall is added";
    case ESPY_ERROR_TILE: return "the cell is outside the map, or the wall is not a tile map";
    case ESPY_ERROR_SEGMENTS: return "segments must be from 4 to 4096";
    case ESPY_ERROR_VIEW: return "a view's min must not be above its max";
    case ESPY_ERROR_SIMD: return "this build or processor does not have that instruction set";
    case ESPY_ERROR_TOO_MANY:
        return "a world holds at most 16,000,000 each of units, sensors, walls and wall edges, "
               "and a drawing at most 2^32 points";
    case ESPY_ERROR_OUT_OF_MEMORY: return "out of memory";
    case ESPY_ERROR_MEMORY_LIMIT:
        return "the world would outgrow its max_memory: raise that, or if too many units detect each other, "
               "teleport them apart or remove some";
    case ESPY_ERROR_FAST_MATH: return "Espy was compiled with fast math: use -fno-fast-math -ffp-contract=off";
    case ESPY_ERROR_LEGS: return "a unit can close at most 4,096 legs between two steps: step the world first";
    case ESPY_ERROR_OFFSET: return "a sensor's offset must be finite and within 1e9 of its carrier along each axis";
    case ESPY_ERROR_ANGLE: return "a sensor's angle must be from -1e6 to 1e6 degrees";
    case ESPY_ERROR_CELLS: return "the buffer needs a byte for each cell of the grid: columns times rows";
    case ESPY_ERROR_RATE: return "visibility, near_rate and side_rate must be finite and at least 0";
    case ESPY_ERROR_LEVEL: return "a meter's level must be from 0 to 1";
    case ESPY_ERROR_BEAM: return "a beam's length must be from 1e-6 to 1e9, and its width from 0 to 1e9";
    case ESPY_ERROR_TWO_SHAPES:
        return "give just one of a range, a beam and a zone; fov and min_range go only with a range";
    case ESPY_ERROR_OUTLINE: return "the outline's handle is stale, or is a body's given as a zone or the reverse";
    case ESPY_ERROR_FEW_POINTS: return "a zone needs three points that are not in line, and a body needs two points";
    case ESPY_ERROR_MANY_POINTS: return "a zone has at most 1,024 points, and a body at most 64";
    case ESPY_ERROR_CROSSING: return "the outline crosses or touches itself: list its points in order round its edge";
    case ESPY_ERROR_NOT_CONVEX: return "a body must be convex: make one with a dent from several units";
    case ESPY_ERROR_OFF_CENTRE: return "a body must hold its unit's centre: its points are offsets from there";
    case ESPY_ERROR_SAVE_SHORT: return "the saved world is cut short";
    case ESPY_ERROR_SAVE_DAMAGED: return "the bytes are damaged, or are not a saved world";
    case ESPY_ERROR_SAVE_VERSION: return "the world was saved by a later version of Espy";
    }
    return "unknown status";
}

const char *espy_simd_name(espy_simd simd)
{
    switch (simd) {
    case ESPY_SIMD_BEST: return "best";
    case ESPY_SIMD_SCALAR: return "scalar";
    case ESPY_SIMD_SSE2: return "sse2";
    case ESPY_SIMD_AVX2: return "avx2";
    case ESPY_SIMD_NEON: return "neon";
    case ESPY_SIMD_WASM: return "wasm";
    case ESPY_SIMD_AVX512: return "avx512";
    }
    return "unknown";
}

const char *espy_event_type_name(int type)
{
    switch ((espy_event_type)type) {
    case ESPY_ENTER: return "enter";
    case ESPY_EXIT: return "exit";
    case ESPY_ALERT: return "alert";
    case ESPY_CALM: return "calm";
    case ESPY_NOTICED: return "noticed";
    case ESPY_FORGOTTEN: return "forgotten";
    }
    return "unknown";
}

const char *espy_reason_name(int reason)
{
    switch ((espy_reason)reason) {
    case ESPY_NO_REASON: return "none";
    case ESPY_LEFT: return "left";
    case ESPY_HIDDEN: return "hidden";
    case ESPY_REMOVED: return "removed";
    case ESPY_DISABLED: return "disabled";
    case ESPY_FILTERED: return "filtered";
    }
    return "unknown";
}
