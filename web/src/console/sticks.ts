// The joystick, as worked by a thumb on the screen and by any game pad.

import type { Stick } from "../core/protocol.ts";

/** The part of its travel that a stick must go before it counts. */
const DEAD_ZONE = 0.3;
/** The sine of 22.5 degrees, which makes the eight directions equally wide. */
const SECTOR = 0.383;
/** The buttons of the Gamepad API's standard layout. */
const PAD = { fire: [0, 1, 2, 3], rewind: 4, pause: 9, up: 12, down: 13, left: 14, right: 15 };

export interface Hands {
  stick: Stick;
  pause: boolean;
  rewind: boolean;
}

export class Sticks {
  private thumb = { x: 0, y: 0 };
  private isFiring = false;

  /** `changed` is called at once for a touch, since a tap can be over before the next tick. */
  constructor(pad: HTMLElement, fire: HTMLElement, changed: () => void) {
    const move = (x: number, y: number): void => {
      const beyond = Math.max(1, Math.hypot(x, y));
      this.thumb = { x: x / beyond, y: y / beyond };
      pad.style.setProperty("--x", `${this.thumb.x}`);
      pad.style.setProperty("--y", `${this.thumb.y}`);
      changed();
    };
    const follow = (event: PointerEvent): void => {
      const { left, top, width, height } = pad.getBoundingClientRect();
      move((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / height - 1);
    };
    whileHeld(pad, (event) => (event ? follow(event) : move(0, 0)));
    whileHeld(fire, (event) => {
      this.isFiring = event !== undefined;
      fire.classList.toggle("held", this.isFiring);
      changed();
    });
  }

  read(): Hands {
    const pads = gamePads();
    const held = (index: number): boolean => pads.some((pad) => pad.buttons[index]?.pressed);
    const levers = [this.thumb, ...pads.map(({ axes }) => ({ x: axes[0] ?? 0, y: axes[1] ?? 0 }))];
    const leans = (towardsX: number, towardsY: number): boolean =>
      levers.some(({ x, y }) => {
        const travel = Math.hypot(x, y);
        return travel > DEAD_ZONE && x * towardsX + y * towardsY > travel * SECTOR;
      });
    const stick = {
      up: leans(0, -1) || held(PAD.up),
      down: leans(0, 1) || held(PAD.down),
      left: leans(-1, 0) || held(PAD.left),
      right: leans(1, 0) || held(PAD.right),
      fire: this.isFiring || PAD.fire.some(held),
    };
    return { stick, pause: held(PAD.pause), rewind: held(PAD.rewind) };
  }
}

function gamePads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A site that shows the game in a frame may not allow them.
    return [];
  }
}

/** Calls back when a pointer goes down on an element or moves on, and with nothing when it lifts. */
export function whileHeld(element: HTMLElement, report: (event?: PointerEvent) => void): void {
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    report(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) report(event);
  });
  for (const end of ["pointerup", "pointercancel"]) element.addEventListener(end, () => report());
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
