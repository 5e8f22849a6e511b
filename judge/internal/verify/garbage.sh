#!/bin/sh
echo "no sensible answer ~!?"
