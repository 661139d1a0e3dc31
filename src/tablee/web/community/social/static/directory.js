// The directory of players.

import "./friends.js";
import { offerChallenges } from "/community/static/terms.js";

offerChallenges();
