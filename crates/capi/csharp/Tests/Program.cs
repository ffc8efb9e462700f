// A game in C#, against the packed library.

using System;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Gridwise;

const string Room = "S.#..\n..#..\n....E\n";

// A decimal comma must not reach the options.
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat.NumberDecimalSeparator = ",";
CultureInfo.CurrentCulture = culture;

Generation();
Routes();
FieldsAndSight();
Crowds();
QueriesAllocateNothing();
ThreadsShareAMap();
Console.WriteLine($"Gridwise {Library.Version} works from C#");

static void Generation()
{
    using var source = Source.Load("crypt");
    var options = new GenerateOptions { Size = (40, 20), Seed = 1, Pin = ["2,2=.", "37,17=."] };
    using var level = source.Generate(options);
    Check(level.Width == 40 && level.Seed == 1 && level[37, 17] == "." && level.Cells.Length == 800);
    Check(Level.FromText(level.ToText()).Cells.Length == 800);
    Check(source.Generate(new GenerateOptions { Seed = 2 }, guide: level).Height == 20);
    Check(PathMap.FromLevel(level).Find((2, 2), (37, 17), new Point[800]).Status == RouteStatus.Found);
    Check(Refusal(() => source.Generate(new GenerateOptions { Pin = ["2,2=.", "2,2=#"] })).Kind == ErrorKind.NoAnswer);
    Check(Refusal(() => source.Generate(new GenerateOptions { Ban = ["\"é\\"] })).Message.Contains("\"é\\"));
    Check(Refusal(() => Level.Read("no-such-map.txt")).Kind == ErrorKind.Io);
}

static void Routes()
{
    var map = PathMap.FromCosts(3, 2, [1, float.PositiveInfinity, 1, 1, 2, 1]);
    var path = new Point[5];
    var route = map.Find((0, 0), (2, 0), path);
    Check(route.Cost == 5 && route.Length == 5 && path[2] == (1, 1));
    Check(map.Find((0, 0), (2, 0), path, new Routing(map, new RoutingOptions { TurnCost = 0.25 })).Cost == 5.5);
    Check(Refusal(() => map.Find((0, 0), (2, 0), new Point[2])) is { Kind: ErrorKind.ShortBuffer, Needed: 5 });
    Check(Refusal(() => map.Cost((3, 0))).Message.Contains("off the map"));
    Check(map.WouldCut([(1, 1)], (0, 0), (2, 0)));
    map.SetWall((1, 1));
    Check(map.Find((0, 0), (2, 0), path).Status == RouteStatus.Unreachable);
    map.Dispose();
    Thrown<ObjectDisposedException>(() => map.Cost((0, 0)));
}

static void FieldsAndSight()
{
    string? warning = null;
    Library.Warning += line => warning = line;
    var map = PathMap.FromLevel(Level.FromText(Room), new LevelOptions { Diagonal = "never", Wall = ["~"] });
    Check(warning!.Contains("no cell holds"));
    Check(!map.LineOfSight((0, 0), (4, 0)) && map.View((0, 0), new Point[15], radius: 1).Length == 3);
    using var field = new Field(map, new FieldOptions { To = [map.Locate("E")] });
    Check(field.Cost((0, 0)) == 6 && field.Next((1, 2)) == (2, 2));
    map.SetCost((2, 2), 5);
    map.Dispose();
    field.Refresh();
    Check(field.Costs(new double[20]) is [10, .., 0] and { Length: 15 });
}

static void Crowds()
{
    using var crowd = new Crowd(Open(12));
    var units = Enumerable.Range(0, 12).Select(y => crowd.Add((0, y), new MemberOptions { Speed = 0.5 })).ToArray();
    crowd.Send(units, (9, 5));
    crowd.Step();
    byte[] saved = crowd.ToBytes();
    Check(Refusal(() => Crowd.FromBytes(Open(13), saved)).Kind == ErrorKind.Input);
    using var twin = Crowd.FromBytes(Open(12), saved);
    while (twin.Step()) { }
    var members = new Member[12];
    for (int tick = 0; crowd.Step(); tick++)
    {
        Check(tick < 200 && crowd.Members(members).ToArray().Select(unit => unit.At).Distinct().Count() == 12);
    }
    Check(crowd.Members(members).ToArray().All(unit => unit.Activity == Activity.Arrived && unit.At.X > 5));
    Check(twin.Members(new Member[12]).ToArray().Select(unit => unit.At).SequenceEqual(members.Select(unit => unit.At)));
}

static void QueriesAllocateNothing()
{
    var map = Open(30);
    var (field, crowd) = (new Field(map, new FieldOptions { To = [(0, 0)] }), new Crowd(map));
    var routing = new Routing(map, new RoutingOptions { UnitSize = 2 });
    var (cells, members, unit) = (new Point[900], new Member[1], crowd.Add((5, 5)));
    long before = 0;
    for (int round = 0; round < 20; round++)
    {
        if (round == 1) before = GC.GetAllocatedBytesForCurrentThread();
        map.SetWall((9, round));
        map.Find((0, 0), (20, 20), cells);
        map.Find((0, 0), (20, 20), cells, routing);
        map.View((3, 3), cells, 8);
        field.Refresh();
        field.Next((20, 20));
        crowd.Send(unit, (20, round));
        crowd.Step();
        crowd.Members(members);
    }
    Check(GC.GetAllocatedBytesForCurrentThread() == before);
}

static void ThreadsShareAMap()
{
    using var map = Open(50);
    Parallel.For(0, 500, index =>
    {
        map.SetCost((index % 50, 40), 2 + index % 3);
        Check(map.Find((0, 0), (index % 50, 0), stackalloc Point[50]).Cost == index % 50);
    });
}

static PathMap Open(int side) => PathMap.FromCosts(side, side, Enumerable.Repeat(1f, side * side).ToArray());

static GridwiseException Refusal(Action action) => Thrown<GridwiseException>(action);

static T Thrown<T>(Action action) where T : Exception
{
    try
    {
        action();
    }
    catch (T error)
    {
        return error;
    }
    throw new InvalidOperationException("nothing was thrown");
}

static void Check(bool truth, [CallerArgumentExpression(nameof(truth))] string claim = "")
{
    if (!truth) throw new InvalidOperationException($"not so: {claim}");
}
