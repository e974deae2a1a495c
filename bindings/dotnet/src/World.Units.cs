#nullable enable
using System;
using static Espy.EspyException;
using static Espy.Native;

namespace Espy
{
    public sealed unsafe partial class World
    {
        /// <summary>Adds an enabled unit; by default a point on the first layer.</summary>
        public Unit AddUnit(Vec2 position, UnitDef? def = null)
        {
            Check(espy_unit_add(Handle, position, def ?? espy_default_unit_def(), out var unit));
            return unit;
        }

        /// <summary>Removes a unit and its sensors. The next step plays its last move, and gives their exits.</summary>
        public void Remove(Unit unit) => Check(espy_unit_remove(Handle, unit));

        /// <summary>Takes a unit and its sensors out of play, as for a pool.</summary>
        public void Disable(Unit unit) => Check(espy_unit_disable(Handle, unit));

        /// <summary>Puts a unit in play at a position, with no trail from where it was.</summary>
        public void Enable(Unit unit, Vec2 position) => Check(espy_unit_enable(Handle, unit, position));

        /// <summary>Sends a unit in a straight line during the next step, so nothing on the way is missed.</summary>
        public void Move(Unit unit, Vec2 position) => Check(espy_unit_move(Handle, unit, position));

        /// <summary>Moves many units, and turns them if there are facings. One bad entry refuses them all.</summary>
        public void Move(ReadOnlySpan<Unit> units, ReadOnlySpan<Vec2> positions, ReadOnlySpan<Vec2> facings = default)
        {
            var count = Spans.Count(units.Length, positions.Length, nameof(positions));
            if (!facings.IsEmpty) Spans.Count(units.Length, facings.Length, nameof(facings));
            fixed (Unit* firstUnit = Spans.Pinnable(units))
            fixed (Vec2* firstPosition = Spans.Pinnable(positions), firstFacing = Spans.Pinnable(facings))
                Check(espy_units_move(Handle, firstUnit, firstPosition, firstFacing, count));
        }

        /// <summary>A move to a waypoint, where the next starts. Each leg takes an equal share of the step.</summary>
        public void MoveVia(Unit unit, Vec2 position) => Check(espy_unit_move_via(Handle, unit, position));

        /// <summary>Puts a unit somewhere without crossing what lies between.</summary>
        public void Teleport(Unit unit, Vec2 position) => Check(espy_unit_teleport(Handle, unit, position));

        /// <summary>Turns a unit. The direction has any length; zero keeps the facing.</summary>
        public void Face(Unit unit, Vec2 direction) => Check(espy_unit_face(Handle, unit, direction));

        /// <summary>Sets the priority of many units. One bad entry refuses them all.</summary>
        public void SetPriorities(ReadOnlySpan<Unit> units, ReadOnlySpan<float> priorities)
        {
            var count = Spans.Count(units.Length, priorities.Length, nameof(priorities));
            fixed (Unit* firstUnit = Spans.Pinnable(units))
            fixed (float* firstPriority = Spans.Pinnable(priorities))
                Check(espy_units_set_priority(Handle, firstUnit, firstPriority, count));
        }

        /// <summary>Reads a unit's settings. The facing keeps its direction, but not always its length.</summary>
        public UnitDef GetDef(Unit unit)
        {
            Check(espy_unit_get(Handle, unit, out var def));
            return def;
        }

        /// <summary>Changes a unit's settings: get them, edit, and set.</summary>
        public void SetDef(Unit unit, in UnitDef def) => Check(espy_unit_set(Handle, unit, def));

        /// <summary>Reads where a unit is and whether it is enabled.</summary>
        public UnitState GetState(Unit unit)
        {
            Check(espy_unit_get_state(Handle, unit, out var state));
            return state;
        }

        /// <summary>The sensors that a unit carries, newest first: as many of the total as fit the buffer.</summary>
        public Span<Sensor> GetSensors(Unit unit, Span<Sensor> buffer, out int total)
        {
            fixed (Sensor* first = buffer)
            {
                Check(espy_unit_sensors(Handle, unit, first, (nuint)buffer.Length, out var found));
                return Spans.Filled(buffer, found, out total);
            }
        }

        /// <summary>Is this a unit of the world, enabled or not?</summary>
        public bool Exists(Unit unit) => espy_unit_exists(Handle, unit) != 0;
    }
}
