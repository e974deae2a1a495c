using System;
using System.Linq;
using NUnit.Framework;

namespace Espy.Tests
{
    public class UnitAndSensorTests : WorldFixture
    {
        [Test]
        public void AFlyThroughGivesTimedEventsWithUserData()
        {
            var arrow = Add(-20, 0, data: 1UL << 40);
            World.Move(arrow, At(20, 0));
            Assert.AreEqual("Enter, Exit Left, Alert", Step());
            var (enter, exit) = (World.Events[0], World.Events[1]);
            Assert.AreEqual(0.25, enter.Time, 1e-4);
            Assert.AreEqual(0.75, exit.Time, 1e-4);
            Assert.AreEqual((Eye, arrow, ulong.MaxValue, 1UL << 40),
                (exit.Sensor, exit.Unit, exit.SensorData, exit.UnitData));
            Assert.AreEqual("Calm", Step());
            World.Teleport(arrow, At(-20, 0));
            Assert.AreEqual("", Step());
        }

        [Test]
        public void AUnitGoesByWaypointsEvenIfItIsThenRemoved()
        {
            var runner = Add(-20, -20, data: 7);
            World.MoveVia(runner, At(0, 0));
            World.Move(runner, At(20, -20));
            World.Remove(runner);
            Assert.AreEqual("Enter, Exit Left, Alert", Step());
            Assert.AreEqual((runner, 7UL), (World.Events[0].Unit, World.Events[0].UnitData));
            Assert.IsFalse(World.Exists(runner));
        }

        [Test]
        public void OneLegTooManyIsRefused()
        {
            var unit = Add(0, 50);
            for (int leg = 1; leg <= Limits.MaxLegs; leg++) World.MoveVia(unit, At(leg, 50));
            Assert.AreEqual(Status.Legs, Assert.Throws<EspyException>(() => World.MoveVia(unit, At(0, 50))).Status);
        }

        [Test]
        public void UnitsAreDisabledEnabledAndRemoved()
        {
            var unit = Add(1, 0);
            Step();
            World.Disable(unit);
            Assert.IsFalse(World.GetState(unit).Enabled);
            Assert.AreEqual("Exit Disabled, Calm", Step());
            World.Enable(unit, At(2, 3));
            Assert.AreEqual((At(2, 3), true), (World.GetState(unit).Position, World.GetState(unit).Enabled));
            Assert.AreEqual("Enter, Alert", Step());
            Assert.IsTrue(World.Exists(unit));
            World.Remove(unit);
            Assert.IsFalse(World.Exists(unit));
            Assert.AreEqual("Exit Removed, Calm", Step());
        }

        [Test]
        public void SensorsAreDisabledEnabledAndRemoved()
        {
            Add(1, 0);
            World.Disable(Eye);
            Assert.AreEqual("", Step());
            Assert.IsFalse(World.GetState(Eye).Enabled);
            World.Enable(Eye);
            Step();
            var state = World.GetState(Eye);
            Assert.AreEqual((Watcher, 1, 1f, true, true),
                (state.Carrier, state.HeldCount, state.Awareness, state.Alert, state.Enabled));
            Assert.AreEqual(new[] { Eye }, World.GetSensors(Watcher, new Sensor[4], out _).ToArray());
            Assert.IsTrue(World.Exists(Eye));
            World.Remove(Eye);
            Assert.IsFalse(World.Exists(Eye));
            Assert.AreEqual("Exit Removed, Calm", Step());
        }

        [Test]
        public void SettingsComeBackAsTheyWereSet()
        {
            var body = new UnitDef(0x80000001) { UserData = 7, Facing = At(0, 1), Radius = 2, Priority = -3 };
            World.SetDef(Watcher, body);
            Assert.AreEqual(body, World.GetDef(Watcher));
            var sensor = new SensorDef(new Shape(8, 0.5f, 100, 1))
            {
                Detects = 2,
                BlockedBy = 4,
                Ignores = Add(0, 0),
                MaxSweep = 10,
                ExitMargin = 0.5f,
                NoticeTime = 2,
                ForgetTime = 3,
                Choice = TargetChoice.Lowest,
                KeepTarget = true,
            };
            World.SetDef(Eye, sensor);
            Assert.AreEqual(sensor, World.GetDef(Eye));
            Assert.IsTrue(World.GetDef(Eye).KeepTarget);
        }

        [Test]
        public void ThePlaygroundsCopiedCodeRuns()
        {
            var sensor = Playground.CopiedSensor.Add(World, Watcher, Add(0, 0));
            Assert.AreEqual((12.5f, false), (World.GetDef(sensor).Shape.Range, World.GetState(sensor).Enabled));
        }

        [Test]
        public void BulkMovesTurnUnitsOnlyIfGivenFacings()
        {
            World.SetDef(Eye, new SensorDef(Shape.Cone(10, 90)));
            var units = new[] { Watcher, Add(0, 50) };
            var positions = new[] { At(0, 0), At(0, 5) };
            World.Move(units, positions);
            Assert.AreEqual("", Step());
            World.Move(units, positions, new[] { At(0, 1), At(0, 0) });
            Assert.AreEqual("Enter, Alert", Step());
            World.Face(Watcher, At(0, -1));
            Assert.AreEqual("Exit Left, Calm", Step());
        }

        [Test]
        public void HeldUnitsAndTargetsFillTheCallersBuffers()
        {
            Assert.IsFalse(World.TryGetTarget(Eye, out _));
            var units = new[] { Add(3, 0), Add(1, 0), Add(2, 0), Add(20, 0) };
            Step();
            Assert.AreEqual(2, World.GetHeld(Eye, new Hit[2], out int total).Length);
            Assert.AreEqual(3, total);
            Assert.AreEqual(new[] { true, true, true, false }, units.Select(unit => World.Holds(Eye, unit)));
            Assert.AreEqual(new[] { 1f, 2f, 3f }, World.GetBest(Eye, new Hit[9]).ToArray().Select(hit => hit.Distance));

            World.SetDef(Eye, new SensorDef(Shape.Circle(10)) { Choice = TargetChoice.Highest });
            World.SetPriorities(units, new[] { 1f, 2f, 5f, 9f });
            Step();
            Assert.IsTrue(World.TryGetTarget(Eye, out var target));
            Assert.AreEqual((units[2], At(2, 0), 5f), (target.Unit, target.Position, target.Priority));
            var targets = new Hit[1];
            World.GetTargets(new[] { Eye }, targets);
            Assert.AreEqual(target, targets[0]);
        }

        [Test]
        public void MemoryIsWhereContactWasLost()
        {
            Assert.IsFalse(World.TryGetMemory(Eye, out _));
            var thief = Add(5, 0);
            Step();
            Assert.IsTrue(World.TryGetMemory(Eye, out var memory) && memory.Held);
            World.Move(thief, At(15, 0));
            Step();
            Assert.IsTrue(World.TryGetMemory(Eye, out memory));
            Assert.AreEqual((thief, false), (memory.Unit, memory.Held));
            Assert.AreEqual(10, memory.Position.X, 1e-3);
            Assert.AreEqual(0.5, memory.Age, 1e-3);
        }

        [Test]
        public void BadInputThrowsTheLibrarysMessageAndChangesNothing()
        {
            var units = new[] { Watcher, Add(1, 1) };
            Refused(Status.Position, () => World.Move(units, new[] { At(5, 5), At(float.NaN, 0) }));
            Assert.AreEqual(At(0, 0), World.GetState(Watcher).Position);
            Refused(Status.Handle, () => World.Remove(default(Unit)));
            Refused(Status.Time, () => World.Step(-1));
            StringAssert.Contains("range",
                Assert.Throws<EspyException>(() => World.AddSensor(Watcher, new SensorDef(Shape.Circle(0)))).Message);
            StringAssert.Contains("new UnitDef(",
                Assert.Throws<EspyException>(() => World.AddUnit(default, new UnitDef())).Message);
        }

        [Test]
        public void ArraysOfUnequalLengthAreRefused()
        {
            var two = new[] { Watcher, Add(1, 1) };
            Assert.Throws<ArgumentException>(() => World.Move(two, new Vec2[1]));
            Assert.Throws<ArgumentException>(() => World.Move(two, new Vec2[2], new Vec2[1]));
            Assert.Throws<ArgumentException>(() => World.SetPriorities(two, new float[1]));
            Assert.Throws<ArgumentException>(() => World.GetTargets(new[] { Eye, Eye }, new Hit[1]));
            Assert.Throws<ArgumentException>(() => World.AddTiles(new TileGrid(65536, 65536), default));
            Assert.Throws<ArgumentException>(() => Shape.Circle(1).Touches(default, default, new Vec2[2], new bool[1]));
            Assert.Throws<ArgumentException>(
                () => Shape.Circle(1).Touches(default, default, new Vec2[2], new bool[2], new float[1]));
            Assert.DoesNotThrow(() => World.Move(Array.Empty<Unit>(), Array.Empty<Vec2>()));
        }
    }
}
