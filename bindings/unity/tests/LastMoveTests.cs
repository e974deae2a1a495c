using System;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using static UnityEngine.Object;

namespace Espy.Tests
{
    [TestFixture(false, false)]
    [TestFixture(false, true)]
    [TestFixture(true, false)]
    [TestFixture(true, true)]
    public class LastMoveTests : SceneFixture
    {
        public LastMoveTests(bool backwards, bool disableAtOnce) => Order = (backwards, disableAtOnce);

        protected override (bool Backwards, bool DisableAtOnce) Order { get; }

        [TestCase(50, "Left")]
        [TestCase(0, "Disabled")]
        public void AUnitThatMovesAndIsDeactivatedEntersWhatItCrossed(float x, string reason)
        {
            Tower();
            var bullet = Joined(Spawn<EspyUnit>("bullet", -50));
            InUpdate(bullet, () => MoveAndPool(bullet, x));
            Frame($"+bullet -bullet:{reason} alert");
            Frame("calm");
        }

        // The listeners read the unit's name, which throws once it is gone.
        [Test]
        public void AUnitThatMovesAndIsDestroyedIsHeardOfWhileItExists()
        {
            Tower();
            var bullet = Joined(Spawn<EspyUnit>("bullet", -50));
            InUpdate(bullet, () => MoveAndDestroy(bullet, 0));
            Frame("+bullet -bullet:Disabled alert calm");
            Assert.IsTrue(bullet == null);
        }

        [Test]
        public void ASensorThatMovesAndIsDestroyedHitsWhereItsVictimHasGone()
        {
            var orc = Spawn<EspyUnit>("orc", 0, 20);
            var arrow = Joined(Listen(Spawn<AttackRange>("arrow", -50)));
            string hitter = null;
            arrow.Entered += _ => hitter = arrow.name;
            InUpdate(arrow, () => MoveAndDestroy(arrow, 0));
            InUpdate(orc, () => Move(orc, 0, 0));
            Frame("+orc -orc:Disabled");
            Assert.AreEqual("arrow", hitter);
        }

        [Test]
        public void ObjectsThatAreDestroyedTogetherShareOneExtraStep()
        {
            int hits = 0;
            Spawn<AttackRange>("tower").Entered += unit => hits += unit != null ? 1 : 0;
            var bullets = new EspyUnit[20];
            for (int i = 0; i < bullets.Length; i++) bullets[i] = Spawn<EspyUnit>("bullet", -50);
            Frame("");
            foreach (var bullet in bullets) InUpdate(bullet, () => MoveAndDestroy(bullet, 50));
            Frame("");
            Assert.AreEqual(20, hits);
            Assert.AreEqual(3, Session.Current.World.Info.Steps);
        }

        [Test]
        public void TheExtraStepWaitsForANewcomerToBePlaced()
        {
            Tower();
            var bullet = Spawn<EspyUnit>("bullet", -50);
            var orc = Joined(Spawn<EspyUnit>("orc", 50));
            orc.gameObject.SetActive(false);
            Move(orc, 0, 0);
            InUpdate(bullet, () =>
            {
                MoveAndDestroy(bullet, -40);
                orc.gameObject.SetActive(true);
            });
            Add<Script>(orc).WhenLate = () => Move(orc, 50, 0);
            Frame("");
        }

        [Test]
        public void AGameThatStepsItselfGetsNoExtraStep()
        {
            int enters = 0;
            Spawn<AttackRange>("tower").Entered += unit => enters += unit == null ? 1 : 0;
            var bullet = Joined(Spawn<EspyUnit>("bullet", -50));
            EspyWorld.AutoStep = false;
            InUpdate(bullet, () => MoveAndDestroy(bullet, 50));
            Frame("");
            Assert.AreEqual(0, enters);
            EspyWorld.Step(0.02f);
            Assert.AreEqual(1, enters);
        }

        [Test]
        public void AScriptThatUnsubscribesInOnDisableHearsItsLastMove()
        {
            Spawn<EspyUnit>("orc");
            var arrow = Joined(Spawn<AttackRange>("arrow", -50));
            int hits = 0;
            void Count(EspyUnit unit) => hits++;
            arrow.Entered += Count;
            Add<Script>(arrow).WhenDisabled = () => arrow.Entered -= Count;
            MoveAndPool(arrow, 50);
            Frame("");
            Assert.AreEqual(1, hits);
        }

        [Test]
        public void AUnitThatIsReusedAtOnceExitsBeforeItEntersAgain()
        {
            var tower = Tower();
            var bullet = Joined(Spawn<EspyUnit>("bullet", -50));
            MoveAndPool(bullet, 0);
            bullet.gameObject.SetActive(true);
            Frame("+bullet -bullet:Disabled +bullet alert");
            Assert.IsTrue(tower.Holds(bullet));
        }

        [Test]
        public void AnObjectWithABodyAndASensorPlaysBothAndNeverMeetsItself()
        {
            Add<EspyUnit>(Tower());
            var ship = Spawn<EspyUnit>("ship", -50);
            Joined(Listen(Add<AttackRange>(ship)));
            MoveAndPool(ship, 50);
            ship.gameObject.SetActive(true);
            Frame("+ship -ship:Left +tower -tower:Left alert");
        }

        [Test]
        public void ABodyThatLeavesItsSensorBehindPlaysOnlyItsOwnMove()
        {
            Tower();
            var mage = Joined(Add<EspyUnit>(Spawn<AttackRange>("mage", -50)));
            Move(mage, 0, 0);
            mage.enabled = false;
            Frame("+mage -mage:Disabled alert");
            mage.enabled = true;
            Frame("calm");
            Frame("+mage alert");
            Move(mage, -50, 0);
            Frame("-mage:Left calm");
            Move(mage, -49, 0);
            mage.enabled = false;
            Move(mage, 50, 0);
            Frame("");
        }

        [Test]
        public void ANewBulletMayLiveForLessThanAFrame()
        {
            Joined(Tower());
            var bullet = Spawn<EspyUnit>("bullet");
            bullet.Teleport(new Vector2(-50, 0));
            MoveAndPool(bullet, 50);
            Frame("+bullet -bullet:Left alert");
        }

        [Test]
        public void ABladeFinishesItsSwing()
        {
            Spawn<EspyUnit>("orc", 2, 2);
            var blade = Guard();
            blade.Angle = 10;
            Joined(Add<EspyUnit>(blade));
            blade.Face(new Vector2(1, 0));
            blade.enabled = false;
            Frame("+orc -orc:Left");
        }

        [Test]
        public void TheLastComponentsToLeaveStillPlayTheirMoves()
        {
            var orc = Spawn<EspyUnit>("orc", 0, 20);
            var arrow = Joined(Listen(Spawn<AttackRange>("arrow", -50)));
            var world = Session.Current.World;
            MoveAndPool(arrow, 0);
            MoveAndPool(orc, 0);
            Heard("+orc -orc:Disabled");
            AssertFreed(world);
        }

        [Test]
        public void AWrapRoundTheScreenKeepsItsLastMove()
        {
            Tower();
            var ship = Spawn<Transform>("ship", -50);
            Joined(Spawn<EspyUnit>("pilot", 0, 1, ship));
            Move(ship, 50, 0);
            EspyWorld.Teleport(ship, new Vector2(-60, 0));
            Frame("+pilot -pilot:Left alert");
        }

        [Test]
        public void ATeleportToWhereItWasJustPutCrossesNothing()
        {
            Tower();
            var parent = Spawn<Transform>("parent", 1234.567f);
            parent.localScale = new Vector3(0.37f, 0.37f, 1);
            var player = Joined(Spawn<EspyUnit>("player", 0, 0, parent));
            Move(player, -50.1f, 0);
            player.Teleport(new Vector2(-50.1f, 0));
            Frame("");
        }

        [Test]
        public void AUnitGoesByItsWaypoints()
        {
            Tower();
            var thief = Spawn<EspyUnit>("thief", -50, -50);
            thief.MoveVia(new Vector2(0, 0));
            Move(thief, 50, -50);
            Frame("+thief -thief:Left alert");
            thief.MoveVia(new Vector2(50, 50));
            Move(thief, -50, 50);
            Frame("calm");
        }

        [Test]
        public void StreamingAScenePlaysEveryMove()
        {
            Tower();
            var bullet = Joined(Spawn<EspyUnit>("bullet", -50));
            Move(bullet, 50, 0);
            SceneManager.FinishLoading(LoadSceneMode.Additive);
            SceneManager.ChangeActiveScene();
            Frame("+bullet -bullet:Left alert");
        }

        [Test]
        public void LastMovesMakeNoGarbage()
        {
            int hits = 0;
            Spawn<AttackRange>("tower").Entered += _ => hits++;
            Spawn<EspyUnit>("orc", 0, 20);
            var arrow = Spawn<AttackRange>("arrow");
            arrow.Entered += _ => hits++;
            var parts = new EspyActor[] { arrow, Add<EspyUnit>(arrow) };
            // The stand-in's own ways of calling these make garbage.
            var enable = Array.ConvertAll(parts, part => Message(part, "OnEnable"));
            var disable = Array.ConvertAll(parts, part => Message(part, "OnDisable"));
            Garbage.AssertNone(() =>
            {
                for (int shot = 0; shot < 20; shot++)
                {
                    arrow.Teleport(new Vector2(0, -50));
                    EspyWorld.Step(0.02f);
                    arrow.MoveVia(new Vector2(0, 10));
                    Move(arrow, 0, 50);
                    foreach (var call in disable) call();
                    foreach (var call in enable) call();
                }
            });
            Assert.GreaterOrEqual(hits, 78);
        }

        private static Action Message(EspyBehaviour script, string name) =>
            (Action)Delegate.CreateDelegate(typeof(Action), script, name);

        private static void InUpdate(Component on, Action action) => Add<Script>(on).WhenUpdated = action;

        private static void MoveAndPool(Component moved, float x)
        {
            Move(moved, x, 0);
            moved.gameObject.SetActive(false);
        }

        private static void MoveAndDestroy(Component moved, float x)
        {
            Move(moved, x, 0);
            Destroy(moved.gameObject);
        }

        private T Joined<T>(T component)
        {
            Frame("");
            return component;
        }
    }
}
