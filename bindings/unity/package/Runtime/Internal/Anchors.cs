#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Espy
{
    // Keeps the native units in step with the transforms.
    internal sealed class Anchors
    {
        private readonly World world;
        private readonly Dictionary<Transform, Anchor> shared = new Dictionary<Transform, Anchor>();
        // The cones that snap in this step, and the Max Sweep that each gets back after it.
        private readonly Stack<(Sensor Sensor, float MaxSweep)> flipped = new Stack<(Sensor, float)>();
        // The library reuses its slots, so this is a pool too.
        private Anchor?[] bySlot = Array.Empty<Anchor>();
        private Anchor[] rows = Array.Empty<Anchor>();
        private Unit[] units = Array.Empty<Unit>();
        private Vec2[] positions = Array.Empty<Vec2>(), facings = Array.Empty<Vec2>();
        private int count;
        private long steps;

        public Anchors(World world) => this.world = world;

        public static uint LayersOf(GameObject gameObject) => 1u << gameObject.layer;

        public bool CanTakeBody(Transform transform) =>
            !shared.TryGetValue(transform, out var anchor) || anchor.BodyGoneBy <= steps;

        public Anchor AcquireForBody(Transform transform, Vec2 start)
        {
            var anchor = Acquire(transform, start);
            // The body was not there while the sensors travelled.
            if (anchor.Users > 1) world.Teleport(anchor.Unit, start);
            return anchor;
        }

        public Anchor AcquireForSensor(Transform transform, Vec2 start, FieldOfView? cone)
        {
            if (cone is null) return Acquire(transform, start);
            bool taken = shared.TryGetValue(transform, out var anchor) && anchor.Cone is not null;
            anchor = taken ? Add(transform, start) : Acquire(transform, start);
            anchor.Cone = cone;
            // Snaps the first turn, which would else sweep from a facing that the cone never had.
            world.Teleport(anchor.Unit, world.GetState(anchor.Unit).Position);
            return anchor;
        }

        public void SetBody(Anchor anchor, EspyUnit body)
        {
            uint layers = LayersOf(anchor.GameObject);
            var def = new UnitDef(layers) { Facing = default, Radius = body.Radius, Priority = body.Priority };
            world.SetDef(anchor.Unit, def);
            (anchor.Body, anchor.Layers) = (body, layers);
        }

        public void Release(Anchor anchor, EspyActor user)
        {
            if (--anchor.Users == 0) Remove(anchor);
            else if (ReferenceEquals(user, anchor.Cone)) anchor.Cone = null;
            else if (ReferenceEquals(user, anchor.Body))
            {
                SetLayers(anchor, 0);
                anchor.Body = null;
                if (!user.IsEarly) anchor.BodyGoneBy = steps + 1;
            }
        }

        // Null if that unit has left, even if its component has been enabled again.
        public EspyUnit? BodyOf(Unit unit) => AnyBodyOf(unit) is { IsEarly: false } body ? body : null;

        // For queries, which also find a body that no step has seen.
        public EspyUnit? AnyBodyOf(Unit unit) =>
            bySlot[unit.Index] is { } anchor && anchor.Unit == unit ? anchor.Body : null;

        // The body that a sensor on this anchor rides on.
        public Unit BodyAbove(Anchor carrier)
        {
            for (var at = carrier.Transform; at is not null; at = at.parent)
                if (shared.TryGetValue(at, out var anchor) && anchor != carrier && anchor.Body is not null)
                    return anchor.Unit;
            return default;
        }

        public Unit OwnerOf(Transform wall)
        {
            for (var at = wall; at is not null; at = at.parent)
                if (shared.TryGetValue(at, out var anchor)) return anchor.Unit;
            return default;
        }

        public void FollowTransforms(bool teleport)
        {
            for (int i = 0; i < count; i++)
            {
                var anchor = rows[i];
                positions[i] = anchor.Transform.position;
                facings[i] = anchor.Cone is { } cone ? FollowCone(cone) : default;
                if (anchor.Body is null) continue;
                uint layers = LayersOf(anchor.GameObject);
                if (layers != anchor.Layers) SetLayers(anchor, layers);
            }
            if (teleport || !TryMoveAll())
                for (int i = 0; i < count; i++) MoveOne(i, teleport);
        }

        public void AfterStep()
        {
            steps++;
            while (flipped.TryPop(out var cone))
                if (world.Exists(cone.Sensor)) SwapMaxSweep(cone.Sensor, cone.MaxSweep);
        }

        // A mirrored cone never turned, however near its two facings are. A teleport would snap it too, but would
        // lose the step's move.
        private Vec2 FollowCone(FieldOfView cone)
        {
            var direction = cone.Direction;
            if (cone.TakeFlip() && !cone.Handle.IsNull) flipped.Push((cone.Handle, SwapMaxSweep(cone.Handle, 0)));
            return direction;
        }

        private float SwapMaxSweep(Sensor sensor, float degrees)
        {
            var def = world.GetDef(sensor);
            float before = def.MaxSweep;
            def.MaxSweep = degrees;
            world.SetDef(sensor, def);
            return before;
        }

        private bool TryMoveAll()
        {
            try
            {
                world.Move(units.AsSpan(0, count), positions.AsSpan(0, count), facings.AsSpan(0, count));
                return true;
            }
            catch (EspyException)
            {
                // One object that has fallen out of the world must not stop the rest.
                return false;
            }
        }

        private void MoveOne(int row, bool teleport)
        {
            try
            {
                if (teleport) world.Teleport(units[row], positions[row]);
                else world.Move(units[row], positions[row]);
                world.Face(units[row], facings[row]);
            }
            catch (EspyException exception)
            {
                var lost = rows[row].GameObject;
                Debug.LogError($"Espy cannot follow '{lost.name}': {exception.Message}", lost);
            }
        }

        private void SetLayers(Anchor anchor, uint layers)
        {
            var def = world.GetDef(anchor.Unit);
            (def.Layers, def.Facing) = (layers, default);
            world.SetDef(anchor.Unit, def);
            anchor.Layers = layers;
        }

        private Anchor Acquire(Transform transform, Vec2 start)
        {
            if (shared.TryGetValue(transform, out var anchor)) anchor.Users++;
            else shared.Add(transform, anchor = Add(transform, start));
            return anchor;
        }

        private Anchor Add(Transform transform, Vec2 start)
        {
            var unit = world.AddUnit(start, new UnitDef(layers: 0));
            Spans.Reserve(ref bySlot, (int)unit.Index + 1);
            Spans.Reserve(ref rows, count + 1);
            Spans.Reserve(ref units, count + 1);
            Spans.Reserve(ref positions, count + 1);
            Spans.Reserve(ref facings, count + 1);

            var anchor = bySlot[unit.Index] ??= new Anchor();
            (anchor.Unit, anchor.Transform, anchor.GameObject) = (unit, transform, transform.gameObject);
            (anchor.Users, anchor.BodyGoneBy) = (1, 0);
            PutInRow(anchor, count++);
            return anchor;
        }

        private void Remove(Anchor anchor)
        {
            world.Remove(anchor.Unit);
            if (shared.TryGetValue(anchor.Transform, out var listed) && listed == anchor)
                shared.Remove(anchor.Transform);
            PutInRow(rows[--count], anchor.Row);
            (anchor.Body, anchor.Cone, anchor.Transform, anchor.GameObject) = (null, null, null!, null!);
        }

        private void PutInRow(Anchor anchor, int row) =>
            (rows[row], units[row], anchor.Row) = (anchor, anchor.Unit, row);
    }
}
