#!/bin/bash
while read -r verb _; do
    if [[ $verb == TURN ]]; then echo ROLL; fi
done
