namespace Espy.Playground
{
    /// <summary>What "Copy as C#" gives. The web tests compare the text, and the .NET tests compile it.</summary>
    internal static class CopiedSensor
    {
        internal static Sensor Add(World world, Unit unit, Unit ignored)
        {
            // "a \"name\" */ \n oops   oops \\"
            var def = new SensorDef(Shape.Circle(12.5f));
            def.Shape.Aspect = 0.5f;
            def.Shape.Fov = 80;
            def.Shape.MinRange = 1e-7f;
            def.ExitMargin = 2;
            def.NoticeTime = 0.25f;
            def.ForgetTime = 1e+21f;
            def.Choice = TargetChoice.HeldLongest;
            def.Detects = 0x6u; // "enemy", "a \"name\" */ \n oops   oops \\"
            def.BlockedBy = 0x0u;
            def.Ignores = ignored; // "pet"
            def.MaxSweep = 30;
            def.KeepTarget = true;
            Sensor sensor = world.AddSensor(unit, def);
            world.Disable(sensor);
            return sensor;
        }
    }
}
