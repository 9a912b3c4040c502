using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Veer.Components;

namespace Veer.Tests
{
    public enum Mood { Calm, VeryAngry }

    public struct Health
    {
        public bool Armored;
        [GameField(Lowest = 0)] public int Points;
        public double Regeneration;
        public Mood Mood { get; set; }
        public Vector3 Home;
        public StoredEntity Killer;
    }

    public struct Orbit
    {
        public StoredTarget Center;
        public float Pace;
    }

    public struct Laps
    {
        public int Ticks;
    }

    public struct Died : IEvent
    {
        public Value Who;

        public string RecordName => "died";

        public void WriteTo(ICollection<(string Key, Value Value)> fields) => fields.Add(("entityId", Who));

        public void ReadFrom(Value record) => Who = record["entityId"];
    }

    public static class GameTests
    {
        public static void RulesRunAndRewind()
        {
            using World world = Arena(Rules());
            Entity orc = world.Find("Orc");
            byte[] start = world.Snapshot();
            world.Send(Curse(4));
            world.Step();
            Check.Equal(6, world.Get<Health>(orc).Points);
            world.Send(Curse(7));
            world.Step();
            Check.That(world.Events("died").Single().Is(out Died died) && died.Who == "Orc", "the event");
            Check.That(!world.Alive(orc), "a burial");
            world.Restore(start);
            Check.Equal(10, world.Get<Health>(orc).Points);
        }

        public static void AStructIsLaidOutAsItsTable()
        {
            using World world = Arena(Rules());
            Entity orc = world.Find("Orc");
            var health = new Health { Armored = true, Points = 3, Regeneration = 0.1, Mood = Mood.VeryAngry };
            health.Home = new Vector3(1, 2, 3);
            world.Add(orc, health);
            Check.Equal(health, world.Get<Health>(orc));
            world.Set(orc, "Health", "killer", orc);
            Value expected = Value.Record(("armored", true), ("points", 3), ("regeneration", 0.1),
                ("mood", "veryAngry"), ("home", new Vec3(1, 2, 3)), ("killer", "Orc"));
            Check.Equal(expected, world.Get(orc, "Health"));
            world.Remove<Health>(orc);
            Check.Refuses(ErrorCode.NotFound, "Health", () => world.Get<Health>(orc));
        }

        public static void AStructThatDoesNotFitIsRefused()
        {
            using var rules = new Registry();
            Check.Refuses(ErrorCode.InvalidArgument, "cannot be a Int64", () => rules.AddComponent<Wide>());
            Check.Refuses(ErrorCode.InvalidArgument, "default layout", () => rules.AddComponent<Packed>());
            rules.AddComponent(Table("Laps", "ticks", Storage.Boolean));
            using var world = new World(default, rules);
            Check.Refuses(ErrorCode.InvalidArgument, "other fields", () => world.Get<Laps>(world.Create()));
        }

        public static void ABehaviorSteersAndKeepsItsState()
        {
            using World world = Arena(Rules());
            Entity orc = world.Find("Orc");
            world.Add(orc, new Orbit { Pace = 2 });
            world.Set(orc, "Orbit", "center", new Vec3(0, 0, 50));
            world.Step(3);
            Check.That(world.Steering(orc)!.Value.Acceleration.Z > 0, "steering toward the center");
            world.Step(120);
            Check.Near(2, world.Velocity(orc).Z, 1e-3);
            Check.Equal(null, world.SyncTest());
        }

        public static void ARefusedCommandOnlyWarns()
        {
            using World world = Arena(Rules());
            world.Send(Curse(0));
            world.Step();
            Check.That(world.Warnings().Single().Message.Contains("harmless"), "the reason");
        }

        public static void AFailedStepChangesNothing()
        {
            Registry rules = Rules();
            Action<World> fault = _ => throw new TimeoutException();
            rules.AddSystem("fault", Phase.AfterMoving, lent => fault(lent));
            using World world = Arena(rules);
            world.Send(Curse(1));
            ulong hash = world.Hash();
            Check.Throws<TimeoutException>(world.Step);
            fault = lent => lent.Rows<Health>()[lent.Find("Orc")].Points = -1;
            Check.That(Check.Throws<VeerException>(world.Step).Message.Contains("points"), "the field's name");
            fault = _ => world.Step();
            Check.Refuses(ErrorCode.Busy, "in use", world.Step);
            Check.Equal(hash, world.Hash());
        }

        public static void RowsStayInPlaceWhileASystemSpawns()
        {
            Registry rules = Rules();
            rules.AddSystem("breed", Phase.AfterMoving, lent =>
            {
                foreach (Rows<Health>.Row row in lent.Rows<Health>())
                {
                    for (int count = 0; count < 500; ++count) lent.Spawn(row.Entity);
                    row.Value.Points = 77;
                }
            });
            using World world = Arena(rules);
            world.Step();
            Check.Equal((501, 77), (world.Size, world.Get<Health>(world.Find("Orc")).Points));
        }

        public static void ASystemMovesEntitiesInPlace()
        {
            using var rules = new Registry();
            rules.AddSystem("wind", Phase.AfterMoving, lent => lent.EditColumn(Column.Positions)[0].X += 2);
            using var world = new World(default, rules);
            Entity leaf = world.Create();
            world.Add(leaf, new Transform());
            world.Step(3);
            Check.Equal(new Vec3(6, 0, 0), world.Position(leaf));
        }

        internal static Value Curse(int damage) => Value.Record(("command", "curse"), ("damage", damage));

        /// <summary>Disposes of the rules, which the world does not mind.</summary>
        internal static World Arena(Registry rules)
        {
            var world = new World(default, rules);
            rules.Dispose();
            world.Add(world.Create("Orc"), "Health");
            return world;
        }

        internal static Registry Rules()
        {
            var rules = new Registry();
            rules.AddComponent(new Health { Points = 10 });
            rules.AddEvent(Table("died", "entityId", Storage.Entity));
            rules.AddCommand(Table("curse", "damage", Storage.Integer), Hurt);
            rules.AddBehavior(new Orbit(), (World _, in SteeredAgent agent, in Orbit orbit, ref Laps laps) =>
                ++laps.Ticks < 3 || agent.Target is null
                    ? (Vector3?)null
                    : Vector3.Normalize(agent.Target.Value - agent.Position) * orbit.Pace);
            rules.AddSystem("bury", Phase.AfterMoving, world =>
            {
                foreach (Rows<Health>.Row row in world.Rows<Health>())
                {
                    if (row.Value.Points > 0) continue;
                    world.EmitEvent(new Died { Who = row.Entity });
                    world.Destroy(row.Entity);
                }
            });
            return rules;
        }

        private static RecordTable Table(string name, string field, Storage type) =>
            new RecordTable { Name = name, Fields = new[] { new Field { Name = field, Type = type } } };

        private static void Hurt(World world, Value curse)
        {
            int damage = (int)curse["damage"].AsNumber();
            if (damage == 0) throw new VeerException("a harmless curse");
            foreach (Rows<Health>.Row row in world.Rows<Health>())
            {
                row.Value.Points = Math.Max(0, row.Value.Points - damage);
            }
        }

        public struct Wide
        {
            public long Count;
        }

        [System.Runtime.InteropServices.StructLayout(System.Runtime.InteropServices.LayoutKind.Sequential, Pack = 1)]
        public struct Packed
        {
            public bool Flag;
            public int Count;
        }
    }
}
