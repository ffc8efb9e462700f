// Times a route from C# beside the same one in Rust, whose program is the argument.

using System;
using System.Diagnostics;
using System.Linq;
using Gridwise;

const int Queries = 2000;
using var map = PathMap.FromCosts(64, 64, Enumerable.Repeat(1f, 64 * 64).ToArray());
var path = new Point[64];

Console.WriteLine("| Steps | Rust, ns | C#, ns | More | Target |\n| --- | --: | --: | --: | --: |");
foreach (int steps in new[] { 1, 10, 60 })
{
    var (rust, own) = (double.MaxValue, double.MaxValue);
    for (int turn = 0; turn < 5; turn++)
    {
        using var peer = Process.Start(new ProcessStartInfo(args[0], $"{steps}") { RedirectStandardOutput = true })!;
        rust = Math.Min(rust, double.Parse(peer.StandardOutput.ReadToEnd()));
        for (int round = 0; round < 100; round++)
        {
            long start = Stopwatch.GetTimestamp();
            for (int index = 0; index < Queries; index++) map.Find((0, index % 64), (steps, index % 64), path);
            own = Math.Min(own, Stopwatch.GetElapsedTime(start).TotalNanoseconds / Queries);
        }
    }
    Console.WriteLine($"| {steps} | {rust:F0} | {own:F0} | {own - rust:F0} | 100 |");
}
