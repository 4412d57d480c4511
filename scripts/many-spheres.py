#!/usr/bin/env python3
"""Prints a .scn with any number of spheres under one lamp, for measuring how the tracer scales."""
import argparse
import random


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("shape", choices=["field", "cloud"],
                        help="on the ground, or through a cube; both look as dense at any count")
    options = parser.parse_args()

    generator = random.Random(1)
    radius = 40 / options.count ** 0.5
    print(f"camera 0 90 130  0 {0 if options.shape == 'field' else 40} 0")
    print(f"size {options.count + 2}")
    print("sphere 10000  0 -10000 0  0 0 0  0.7 0.7 0.7  0")
    print("sphere 15  40 170 60  90 90 90  0 0 0  0")
    for _ in range(options.count):
        x, z = generator.uniform(-50, 50), generator.uniform(-50, 50)
        ground = -(x * x + z * z) / 20000
        y = ground + radius + (generator.uniform(0, 100) if options.shape == "cloud" else 0)
        print(f"sphere {radius}  {x} {y} {z}  0 0 0  0.7 0.6 0.5  0")


if __name__ == "__main__":
    main()
