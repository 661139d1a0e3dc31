import "./friends.js";
import { offerChallenges } from "/community/static/terms.js";

offerChallenges();
