extends: own-traffic
title: your own traffic (revised columns)
layout: own-revised
