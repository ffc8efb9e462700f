using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Gridwise
{
    /// <summary>Writes options as a JSON object, since netstandard2.1 has no library for that.</summary>
    internal sealed class Json
    {
        private readonly List<string> members = new List<string>();

        /// <summary>Null is left out, and so is infinity, which is no limit.</summary>
        internal Json Add(string name, object? value)
        {
            if (value != null && !value.Equals(double.PositiveInfinity)) members.Add($"\"{name}\":{Write(value)}");
            return this;
        }

        public override string ToString() => $"{{{string.Join(",", members)}}}";

        private static string Write(object? value) => value switch
        {
            null => "null",
            bool truth => truth ? "true" : "false",
            string text => $"\"{string.Concat(text.Select(Escape))}\"",
            Point point => $"[{point}]",
            Size size => $"\"{size}\"",
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Write))}]",
            _ => Convert.ToString(value, CultureInfo.InvariantCulture),
        };

        private static string Escape(char letter) =>
            letter < ' ' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString();
    }
}
