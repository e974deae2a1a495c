using NUnit.Framework;
using UnityEngine;

namespace Espy.Tests
{
    // A narrow cone, and a thief straight above it that only a swept turn finds.
    public class TurnTests : SceneFixture
    {
        private const string Swept = "+thief -thief:Left alert";

        [Test]
        public void ANewConeHasTheLibrarysMaxSweepAndAStoredOneKeepsItsOwn()
        {
            var guard = Guard();
            Assert.AreEqual((100f, 100f), (guard.MaxSweep, new SensorDef(guard.Shape).MaxSweep));
            guard.MaxSweep = 40;
            Assert.AreEqual(40, Object.Instantiate(guard.gameObject).GetComponent<FieldOfView>().MaxSweep);
        }

        [Test]
        public void EachForwardAxisTurnsWithTheObject()
        {
            var guard = Guard();
            guard.transform.rotation = Quaternion.Euler(0, 0, 30);
            foreach (var (axis, x, y) in new[]
            {
                (ForwardAxis.Right, 0.866f, 0.5f), (ForwardAxis.Up, -0.5f, 0.866f),
                (ForwardAxis.Left, -0.866f, -0.5f), (ForwardAxis.Down, 0.5f, -0.866f),
            })
            {
                guard.Forward = axis;
                AssertNear(x, y, guard.Facing);
            }
        }

        [Test]
        public void AQuarterTurnIsSwept()
        {
            var eyes = Eyes(degrees: 45);
            eyes.transform.localRotation = Quaternion.Euler(0, 0, 135);
            Frame(Swept);
        }

        [Test]
        public void AFlipSnapsAtAnyAngleAspectAndMaxSweep()
        {
            foreach (float degrees in new[] { 10, 45, 75 })
                foreach (float aspect in new[] { 1, 0.5f })
                    foreach (float maxSweep in new[] { 100, 179 })
                    {
                        var eyes = Eyes(degrees);
                        (eyes.Aspect, eyes.MaxSweep) = (aspect, maxSweep);
                        var body = eyes.transform.parent;
                        body.localScale = new Vector3(-1, 1, 1);
                        Frame("");
                        Assert.Less(eyes.Facing.x, 0);
                        body.localScale = Vector3.one;
                        Frame("");
                        body.rotation = Quaternion.Euler(0, 180, 0);
                        Frame("");
                        Stop();
                        Play();
                    }
        }

        [Test]
        public void AFlipThroughAScaleOfZeroSnaps()
        {
            var body = Eyes(degrees: 60).transform.parent;
            body.localScale = default;
            Frame("");
            body.localScale = new Vector3(-1, 1, 1);
            Frame("");
        }

        [Test]
        public void ATurnRightAfterAFlipIsSwept()
        {
            var eyes = Eyes(degrees: 60);
            eyes.transform.parent.localScale = new Vector3(-1, 1, 1);
            Frame("");
            eyes.transform.localRotation = Quaternion.Euler(0, 0, 120);
            Frame(Swept);
        }

        [Test]
        public void AFlipKeepsTheMoveOfItsStep()
        {
            var body = Eyes(degrees: 60).transform.parent;
            body.localScale = new Vector3(-1, 1, 1);
            Move(body, 50, 0);
            Frame(Swept);
        }

        [Test]
        public void AConeThatAScriptFacesIsNotFlippedByItsSprite()
        {
            var eyes = Eyes(degrees: 60);
            eyes.Face(new Vector2(-1, 2));
            eyes.transform.parent.localScale = new Vector3(-1, 1, 1);
            Frame(Swept);
        }

        [Test]
        public void FlipsMakeNoGarbage()
        {
            var body = Eyes(degrees: 60).transform.parent;
            Garbage.AssertNone(() =>
            {
                for (int i = 0; i < 4; i++)
                {
                    body.localScale = new Vector3(-body.localScale.x, 1, 1);
                    EspyWorld.Step(0.02f);
                }
            });
        }

        // It looks this many degrees from +x toward +y, and has had a step.
        private FieldOfView Eyes(float degrees)
        {
            var eyes = Listen(Spawn<FieldOfView>("eyes", 0, 0, Spawn<Transform>("body")));
            (eyes.Angle, eyes.Forward) = (10, ForwardAxis.Right);
            eyes.transform.localRotation = Quaternion.Euler(0, 0, degrees);
            Spawn<EspyUnit>("thief", 0, 2);
            Frame("");
            return eyes;
        }
    }
}
